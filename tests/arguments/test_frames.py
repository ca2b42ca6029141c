"""Frames from marked-up sentences.

`|` starts a bunsetsu, which depends on the next one, or on the nth next if it ends in `^n`; `&` ends a
conjunct. `/` starts a base phrase. `[...]` is the predicate, and `{CASE:...}` the head word of an argument.
"""

import re
from collections import namedtuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_pasa.arguments.analysis import BASE_PHRASE, BUNSETSU, INSIDE, Analysis, Finding, Link, Syntax
from spacy_pasa.arguments.frames import frame_rows
from spacy_pasa.text.reading import read_text

Frame = namedtuple("Frame", "text lemma voice negated modality arguments")
Argument = namedtuple("Argument", "case offset head text core particle category score")


def make_syntax(boundaries, distances, conjuncts):
    firsts = [word for word, boundary in enumerate(boundaries) if boundary == BUNSETSU]
    bunsetsu = [boundaries[: word + 1].count(BUNSETSU) - 1 for word in range(len(boundaries))]
    heads = [index + distances.get(index, 1) for index in range(len(firsts))]
    heads = [head if head < len(firsts) else -1 for head in heads]
    parallel = [index in conjuncts for index in range(len(firsts))]
    return Syntax(boundaries, bunsetsu, [*firsts, len(boundaries)], heads, parallel)


def analyse(marked, *, kind="predicate", exophors=()):
    text, starts, distances, conjuncts, targets, index = "", {0: BUNSETSU}, {}, set(), [], 0
    for piece in re.split(r"(\{\w+:|\^\d|[|/&\[\]}])", marked):
        if piece in ("|", "/"):
            starts[len(text)] = BUNSETSU if piece == "|" else BASE_PHRASE
            index += piece == "|"
        elif piece == "&":
            conjuncts.add(index)
        elif piece == "]":
            predicate = len(text) - 1
        elif piece.startswith("^"):
            distances[index] = int(piece[1])
        elif piece.startswith("{"):
            case = piece[1:-1]
        elif piece == "}":
            targets.append((case, len(text) - 1))
        elif piece != "[":
            text += piece
    reading = read_text(text)
    boundaries = [INSIDE] * len(reading.words)
    for char, boundary in starts.items():
        boundaries[reading.words_in(char, len(text)).start] = boundary
    links = [Link(case, reading.word_at(char), 0.9) for case, char in targets]
    links += [Link(case, name, 0.6) for case, name in exophors]
    finding = Finding(reading.word_at(predicate), kind, links)
    return reading, Analysis([finding], make_syntax(boundaries, distances, conjuncts))


def frame(marked, *, kind="predicate", exophors=(), threshold=0.0):
    reading, analysis = analyse(marked, kind=kind, exophors=exophors)
    [(start, end, (*marks, arguments))] = frame_rows(reading, analysis, kind=kind, threshold=threshold)
    return Frame(reading.text[start:end], *marks, [Argument(*argument) for argument in arguments])


def table(**sentences):
    """(sentence, label) pairs from a string of sentences for each label."""
    return [(sentence, label) for label, text in sentences.items() for sentence in text.split()]


@pytest.mark.parametrize(
    ("marked", "text", "lemma"),
    [
        ("[発表]した。", "発表", "発表"),
        ("[発表した]。", "発表", "発表"),
        ("[食べた]。", "食べ", "食べる"),
        ("[静かな]|町", "静か", "静か"),
        ("[申し込ん]だ。", "申し込ん", "申し込む"),
        ("[振り]回された。", "振り回さ", "振り回す"),
        ("[食べ]始めた。", "食べ", "食べる"),
        ("[効果的]だ。", "効果的", "効果的"),
        ("[自動化]する。", "自動化", "自動化"),
        ("[再/起動]した。", "再起動", "再起動"),
        ("ご[確認]ください。", "確認", "確認"),
        ("「[確認]」する。", "確認", "確認"),
        ("毎日[勉強]する。", "勉強", "勉強"),
        ("事故/[報告]だ。", "報告", "報告"),
        ("[不安定]だ。", "不安定", "不安定"),
        ("[つまらない]。", "つまらない", "つまらない"),
        ("[待たさ]れた。", "待たさ", "待つ"),
        ("[ｺﾋﾟｰ]した。", "ｺﾋﾟｰ", "コピー"),
        ("[ＯＫ]だ。", "ＯＫ", "OK"),
    ],
)
def test_content_word(marked, text, lemma):
    assert frame(marked)[:2] == (text, lemma)


@pytest.mark.parametrize(
    ("marked", "voice"),
    table(
        passive="""
            {NOM:弟}が|{DAT:犬}に|[噛ま]れた。 {DAT:雨}に|[降ら]れた。 {ACC:財布}を|[盗ま]れた。
            {NOM:橋}が|[建設]された。 {DAT:猫}に|{ACC:魚}を|[食べ]られた。 {NOM:社長}が|[逮捕]された。
            {DAT:友達}に|[来]られて|困った。 {NOM:例外}は|[認め]られない。
            {NOM:先生}が|{DAT:生徒}に|[囲ま]れた。 広く|[信じ]られている。
            {NOM:ケーキ}が|全部|[食べ]られてしまった。 {NOM:社長}が|[襲わ]れた。 {NOM:家}が|[建て]られた。
            {ACC:傘}を|[間違え]られた。 {ACC:日記}を|[見]られた。 {DAT:子供}に|[泣か]れた。
            {NOM:お客}様が|[案内]された。 {NOM:薬}は|広く|[用い]られる。 {ACC:電話}を|[切ら]れた。
            {DAT:妻}に|先に|[帰ら]れて|困った。 {NOM:会議}が|[延期]されました。
            {NOM:税}が|[引き上げ]られる。
        """,
        active="""
            {NOM:先生}が|[来]られた。 辛くて|[食べ]られない。 {NOM:部長}が|{ACC:資料}を|[読ま]れた。
            [書ける]。 {NOM:社長}は|もう|[帰ら]れました。 {NOM:お客}様が|[購入]された。 朝|[起き]られない。
            [見れる]。 {ACC:色}を|自由に|[変え]られる。 [送ら]せていただきます。 [動かし]た。 [見せ]た。
            [信じ]られない。 {NOM:先生}は|そう|[話さ]れた。 [知らせ]た。
            {NOM:誰}でも|簡単に|[始め]られます。 どう|[思わ]れますか。 {NOM:山田}さんは|[退職]された。
            いつ|[決め]られますか。 {NOM:窓}が|[開け]られない。 もう|[予約]されましたか。
            {NOM:刺身}が|[食べ]られる。 {NOM:ここ}から|海が|[眺め]られる。 やっと|[寝]られた。
            [休ま]せてもらった。 [合わせ]た。
        """,
        causative="""
            {NOM:母}が|{DAT:子}に|{ACC:薬}を|[飲ま]せた。 [食べ]させる。 [完成]させた。 [待たし]た。
            [考え]させてください。 [待た]せた。 [泣か]せた。 [やめ]させた。 [来]させた。 [さ]せた。
            [持た]せた。
        """,
        causative_passive="""
            [食べ]させられた。 [待たさ]れた。 [飲ま]せられた。 [残業]させられた。 [やめ]させられた。
            [歌わ]された。
            めっちゃ|[並ば]されたわ。
        """,
    ),
)
def test_voice(marked, voice):
    assert frame(marked).voice == voice


@pytest.mark.parametrize(
    ("marked", "label"),
    table(
        negated="""
            [届か]なかった。 [行き]ませんでした。 [行か]ずに|寝た。 [知ら]ん。 [行か]へん。 [高く]ない。
            [学生]ではありません。 [静か]じゃなかった。 [行く]ことが|できない。 [行く]わけでは|ない。
            [対応]いたしかねます。 [行っ]てない。 [行っ]たことが|ない。 [降り]そうにない。 [行き]たくない。
            [行か]ないでください。 [入っ]てはいけない。 [入る]な。 [行く]つもりは|ない。
            [休む]ことなく|働く。 「[重要]」ではない。 未[確認]です。 [行か]なくてもいい。
            [動か]なくなった。 [届い]ておりません。 [分か]んない。 [使え]ねえ。 [行く]はずが|ない。
            [使用]はご遠慮ください。 [行か]なければ|分かる。 [届い]ていないようです。
            [行か]ないかもしれない。 [食べ]きれない。 [行く]べきではない。 [行く]ことすら|できない。
            [行く]気は|ない。
        """,
        affirmed="""
            [行か]なければ|ならない。 [行か]なくてはいけません。 [行か]なきゃ。 [行か]なくちゃ。
            [行か]ないと。 [行か]ざるを得ない。 [行く]かも|しれない。 [行く]に|違いない。 [行き]ませんか。
            [行く]しかない。 水しか|[飲ま]ない。 [行か]なくはない。 [笑わ]ずには|いられない。
            [行か]ないわけには|いかない。 [壊れ]かねない。 [行く]んじゃないか。 [少ない]。 [つまら]ない。
            [安い]だけでなく|速い。 [すみ]ません。 [嬉しく]てたまらない。 [行っ]たじゃないですか。
            [行か]ねばならぬ。 [行か]ないといけない。 [行か]なあかん。 [行か]なきゃだめだ。
            [高い]ので|ない。 [いい]じゃん。 [申し訳]ございません。
        """,
    ),
)
def test_negation(marked, label):
    assert frame(marked).negated is (label == "negated")


@pytest.mark.parametrize(
    ("marked", "modality"),
    table(
        asserted="""
            [行っ]た。 [降り]そうだ。 [行く]だろう。 [行く]かもしれない。 [行か]なければ|ならない。
            [開け]たら|壊れていた。 [開ける]と|猫が|いた。 新聞に|[よる]と|雨だ。 [行っ]てもいい。
            [行く]と|言った。 [送っ]ていただきました。 [行く]ので|待つ。 [壊れる]場合が|ある。
            [押し]ても|動かなかった。 [行く]という|人 [行っ]て|帰る。 [きれい]だな。 [困る]な。 [行く]から。
            [送ら]せていただきます。 [行く]とか|来るとか。 [大変]なことに|なった。 [行く]ようになった。
            [来]てくださった。 [行く]のは|嫌だ。 [遅れ]てしまって。 [便利]ですよね。 [行く]みたいだ。
            [確認]いたします。 [到着]した|次第です。 [安い]と|思う。 [来る]とみられる。 [子供]らしい|絵
        """,
        wish="""
            [返品]したい。 [直し]てほしい。 [行き]たかった。 [行き]たがっている。 [晴れ]ますように。
            [行き]たいと|思います。 [行け]たらいいな。 [交換]を|希望します。 [伺わ]せていただきたい。
            [直し]てもらいたい。 [行っ]てみたい。 [行き]たいそうだ。 [返品]したいのですが。
            [晴れる]といいですね。 [食べ]たくない。 [行き]てえ。
        """,
        request="""
            [交換]してください。 ご[確認]ください。 お[待ち]下さいませ。 [行き]ませんか。
            [送っ]ていただけますか。 [行け]。 [送っ]ていただけないでしょうか。 [見]なさい。 [見]てね。
            [教え]て！ [貸し]てくれない？ [確認]願います。 [入る]な。 ご[連絡]いただければ|幸いです。
            ご[確認]いただきますよう、|お願いします。 [行き]ましょう。 [来]てくれ。 [見]てもらえる？
            [行か]ないで。 [忘れ]ないように|してください。 ご[確認]いただきたく|存じます。
            [送っ]てもらってもいいですか。 ご[確認]のほど|よろしく|お願いいたします。 [提出]すること。
            [見]といて。 [行っ]てみませんか。 ご[返信]いただけると|助かります。
        """,
        conditional="""
            [壊れ]たら|交換してください。 [押せ]ば|開く。 [行く]なら|言う。 [押す]と|開く。
            [壊れ]た|場合は|直す。 [届き]次第|送る。 [降っ]ても|行く。 [雨]だったら|休む。
            [必要]であれば|送る。 [来]ない|限り|待つ。 [行く]のなら|止めない。 [言っ]たら|来たのに。
            [行く]としたら|明日だ。 [急げ]ば|間に合った。 [不明]な|場合は|聞く。
            [届か]ないようでしたら|連絡ください。 [安けれ]ば|買う。 [行か]ないと|困る。
            [急が]なきゃ|遅れる。
        """,
        plan="""
            [行く]|予定だ。 [行く]|つもりです。 [行こう]と|思う。 [行く]ことに|した。
            [開催]される|予定です。 [開催]予定です。 [行く]|予定だった。 [移転]することに|なりました。
            [見直す]|方針だ。 [食べよう]かな。 [行く]|予定だそうだ。
        """,
        question="""
            [行き]ますか。 [行く]？ [行く]の？ [行く]のでしょうか。 [学生]ですか。 [行く]かどうか|聞く。
            [行っ]たっけ。 [行く]かな。 [届い]ていませんか。 [あり]ませんか。 [持ち]ましょうか。
            [行っ]てもいいですか。 [行っ]たことある？ [行く]んだよね？ [でき]ますでしょうか。
            [送っ]てくれましたか。 [行く]予定ですか。 [本当]かしら。
        """,
        hearsay="""
            [降る]そうだ。 [雨]だそうです。 [行く]らしい。 [行く]との|ことです。 [行く]んだって。
            [行っ]たという。 [効く]と|言われている。 [最古]と|される。 [辞め]たと|聞いた。
            [おいしい]そうです。 [来]ないそうです。 [来る]って。 [来る]と|報じられた。
            [無事]だと|いうことです。
        """,
    ),
)
def test_modality(marked, modality):
    assert frame(marked).modality == modality


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[返品]/希望", ("返品", False, "wish")),
        ("[開催]/予定の|会", ("開催", False, "plan")),
        ("[未確認]の|情報", ("確認", True, "asserted")),
        ("ご[確認]を|お願いします。", ("確認", False, "request")),
        ("ご[査収]の|ほど|よろしく|お願い申し上げます。", ("査収", False, "request")),
        ("[連絡]は|していない。", ("連絡", True, "asserted")),
        ("[返品]の|場合は|電話する。", ("返品", False, "conditional")),
        ("[報告]が|遅れなかったか。", ("報告", False, "asserted")),
        ("[修理]か|交換を|選ぶ。", ("修理", False, "asserted")),
    ],
)
def test_event_nouns(marked, expected):
    found = frame(marked, kind="event_noun")
    assert (found.lemma, found.negated, found.modality) == expected


@pytest.mark.parametrize(
    ("marked", "text", "core", "particle", "category"),
    [
        ("昨日の^2|短い|{ACC:報告書}を|[読む]。", "昨日の短い報告書", "報告書", "を", "dep"),
        ("選挙/管理/{NOM:委員会}が|[申し込ん]だ。", "選挙管理委員会", "選挙管理委員会", "が", "dep"),
        ("{DAT:山田}さんには|[会う]。", "山田さん", "山田", "には", "dep"),
        ("太郎が|[買っ]た|{ACC:パン}", "パン", "パン", None, "dep"),
        ("太郎が|[買っ]た^2|赤い|{ACC:パン}だ。", "赤いパン", "パン", None, "dep"),
        ("太郎が|買った|{ACC:パン}を|[食べ]た。", "太郎が買ったパン", "パン", "を", "dep"),
        ("昨日の|{ACC:事故}/[報告]", "事故", "事故", None, "bunsetsu"),
        ("{ACC:自動}/[化]", "自動", "自動", None, "bunsetsu"),
        ("太郎と&|{NOM:花子}が|[来]た。", "花子", "花子", "が", "dep"),
        ("兄は|{NOM:学生}だ。|よく|[走る]。", "学生", "学生", None, "inter"),
        ("{NOM:姉}は|歌い、|[踊る]。", "姉", "姉", "は", "zero"),
        ("３　{NOM:係員}が|[開ける]。", "係員", "係員", "が", "dep"),
        ("(2)|{NOM:係員}が|[開ける]。", "係員", "係員", "が", "dep"),
        ("・{NOM:係員}が|[開ける]。", "係員", "係員", "が", "dep"),
        ("3 {NOM:人}が|[来る]。", "3 人", "3人", "が", "dep"),
        ("母が^2|   {ACC:本}を|[読む]。", "本", "本", "を", "dep"),
        ("{ACC:ﾊﾟﾝ}を|[売っ]た。", "ﾊﾟﾝ", "パン", "を", "dep"),
        ("{ACC:報告\n書}を|[読む]。", "報告\n書", "報告書", "を", "dep"),
        ("「海の|{ACC:歌}」を|[聞く]。", "海の歌", "歌", "を", "dep"),
        ("映画|「海の|{ACC:歌}」を|[見る]。", "映画「海の歌」", "歌", "を", "dep"),
        ("「赤い|{ACC:花}を|[見る]」", "赤い花", "花", "を", "dep"),
        ('彼は^2|"{ACC:>}"を|[入力]した。', ">", ">", "を", "dep"),
        ("{NOM:本社}(東京)が|[決め]た。", "本社", "本社", "が", "dep"),
        ("{AGT:市}に|よって|[直さ]れた。", "市", "市", "によって", "zero"),
        ("彼は|「帰る。|{COM:疲れ}た」と|[言っ]た。", "帰る。疲れた", "疲れる", "と", "dep"),
        ("兄が|{COM:学生}だと|[聞い]た。", "兄が学生だ", "学生", "と", "dep"),
        ("本を|読む/{NOM:の}が|[好き]だ。", "本を読むの", "の", "が", "dep"),
        ("兄が/{ACC:パン}を|[買う]。", "パン", "パン", "を", "dep"),
        ("[発表]した/{ACC:内容}を|読む。", "内容", "内容", "を", "bunsetsu"),
        ("第三条　|{NOM:係員}は|[開ける]。", "係員", "係員", "は", "dep"),
        ("ジョン・|{NOM:スミス}が|[来]た。", "ジョン・スミス", "スミス", "が", "dep"),
        ("6月|{TIME:27日}に|[着く]。", "6月27日", "6月27日", "に", "dep"),
    ],
)
def test_phrase(marked, text, core, particle, category):
    [argument] = frame(marked).arguments
    assert argument[3:7] == (text, core, particle, category)


def test_a_conjunct_stays_out_where_the_syntax_missed_it():
    arguments = frame("{NOM:東京}・{NOM:大阪}が|[勝っ]た。").arguments
    assert [argument.text for argument in arguments] == ["東京", "大阪"]


def test_long_modifiers_are_cut_at_a_bunsetsu():
    [argument] = frame("犬が|走り、|" * 400 + "猫が|寝た|{NOM:庭}は|[広い]。").arguments
    assert 40 < len(argument.text) <= 60
    assert argument.text.startswith("犬が")


def test_offsets_exophors_and_threshold():
    marked, exophors = "{ACC:山田}さんを|[呼ぶ]。", [("NOM", "author")]
    named, unnamed = frame(marked, exophors=exophors).arguments
    assert named == ("ACC", -5, -4, "山田さん", "山田", "を", "dep", 0.9)
    assert unnamed == ("NOM", None, None, "author", "author", None, "exophora", 0.6)
    assert frame(marked, exophors=exophors, threshold=0.9).arguments == [named]
    assert frame(marked, exophors=exophors, threshold=1.0).arguments == []


def test_given_ranges_and_other_kinds():
    reading, analysis = analyse("{NOM:市}が|[発表]した。")
    [row] = frame_rows(reading, analysis, kind="predicate", threshold=0, given={2: (2, 6)})
    assert (row.start, row.end, row.fields[0]) == (2, 6, "発表")
    assert frame_rows(reading, analysis, kind="event_noun", threshold=0) == []


WORDS = "猫 が の を と 「 」 ( ) 、 。 ・ 3 走っ た ない られ 報告 書 さん お 未 ﾊﾟﾝ ㍿ ? によって"
PIECES = [*WORDS.split(), " ", "\n", '"']


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=25), st.randoms(use_true_random=True))
def test_any_syntax_gives_well_formed_phrases(pieces, random):
    reading = read_text("".join(pieces))
    words = range(len(reading.words))
    boundaries = [BUNSETSU if word == 0 else random.randrange(3) for word in words]
    syntax = make_syntax(boundaries, {word: random.choice([1, 1, 2, 3]) for word in words}, {1})
    nouns = [word for word in words if reading.words[word].surface in ("猫", "報告", "走っ", "パン")]
    findings = [
        Finding(word, "predicate", [Link(f"C{noun}", noun, 0.5) for noun in nouns if noun != word])
        for word in words
    ]
    rows = frame_rows(reading, Analysis(findings, syntax), kind="predicate", threshold=0)
    assert bool(rows) == bool(findings) and len({row.start for row in rows}) == len(rows) <= len(findings)
    for start, end, fields in rows:
        for argument in map(Argument._make, fields[-1]):
            first, text = start + argument.offset, argument.text
            assert reading.text.startswith(text, first)
            assert first <= start + argument.head < first + len(text)
            assert first >= end or first + len(text) <= start or "㍿" in text
            assert text == text.strip(" \n、。・?")
            assert text.count("「") == text.count("」") and text.count("(") == text.count(")")
            assert reading.sentence_of(reading.word_at(first)) == reading.sentence_of(
                reading.word_at(first + len(text) - 1)
            )
