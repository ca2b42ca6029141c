"""Small word lists, in Sudachi's standard spelling (`Word.norm`) unless a comment says otherwise."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Titles and plural suffixes, as written.
TITLES = _words("くん さま さん たち ちゃん ら 君 様 殿 氏 等 達")

# The verbs in によって and its like, as written.
PARTICLE_VERBS = _words("おい し つい とっ よっ より 対し 関し")

# Verbs that make a verb of a noun.
LIGHT_VERBS = _words("出来る 為る 致す")

# Verbs that add aspect or politeness to the verb before them, and make no new word with it.
AUXILIARY_VERBS = LIGHT_VERBS | _words("""
    がる 下さる 兼ねる 始める 居る 得る 有る 為さる 申す 終える 終わる 続ける 過ぎる 頂く 願う
""")

# Stems, as written, that make an adjective with ない: つまらない says nothing about つまる.
FUSED_WITH_NAI = _words("くだら しかた しょう すま たまら つまら もったい 申しわけ 仕方 勿体 申し訳")

# Verbs, as written, whose form in -asu is a causative (待たす) and no verb of its own (動かす).
WITH_SHORT_CAUSATIVE = _words("""
    やる 並ぶ 付き合う 休む 作る 使う 働く 取る 吐く 吸う 喜ぶ 困る 座る 待つ 怒る 急ぐ 手伝う 払う 持つ
    書く 歌う 歩く 泣く 泳ぐ 立つ 笑う 習う 聞く 背負う 脱ぐ 行く 言う 読む 謝る 買う 走る 踊る 通う 遊ぶ
    運ぶ 食う 飲む
""")

# Verbs that nobody can be asked to do.
STATES = _words("""
    いる 似る 出来る 分かる 困る 居る 届く 思う 感ずる 成る 有る 済む 疲れる 知る 聞こえる 要る 見える 違う
""")

# Verbs whose れる is honorific or potential.
NEVER_PASSIVE = _words("""
    おる 亡くなる 仰る 会う 住む 働く 出る 出掛ける 務める 勤める 困る 寝る 居る 悩む 慣れる 成る 戻る
    暮らす 生きる 疲れる 着く 耐える 行く 見える 起きる 迷う 通う 過ごす 降りる 頑張る 入会 入学 入院 出席
    出演 出発 到着 勤務 卒業 参加 宿泊 就任 帰国 来場 来店 来日 来社 来院 活躍 滞在 結婚 苦労 退職 退院 逝去
""")

# Verbs whose れる is passive only with a person in に: 友達に来られた.
ADVERSE = _words("休む 帰る 来る 辞める")

# Verbs whose れる is mostly potential or spontaneous.
MOSTLY_POTENTIAL = _words("""
    信じる 信ずる 借りる 受ける 得る 忘れる 応える 思う 感じる 感ずる 止める 眺める 着る 答える 続ける
    考える 見受ける 覚える 避ける 食べる
""")

# What is done to people, so that a respected subject is no sign of an honorific.
SUFFERED = _words("""
    与える 任せる 刺す 助ける 勧める 包む 取る 叩く 叱る 名付ける 吸う 呼ぶ 命じる 命ずる 問う 噛む 囲む
    奪う 嫌う 尋ねる 巻く 引く 強いる 怒る 恵む 悩ます 惹く 愛する 慕う 招く 挟む 振る 捕らえる 捨てる 撃つ
    支える 救う 教える 断る 死ぬ 殴る 殺す 求める 泣く 用いる 疑う 癒やす 盗む 知る 禁じる 禁ずる 笑う 聞く
    脅す 苛める 裏切る 褒める 襲う 言う 訴える 認める 誘う 責める 踏む 轢く 込む 迫る 追う 逃げる 運ぶ 遣る
    選ぶ 降る 限る 雇う 頼む 騒ぐ 騙す 驚かす 任命 保護 信頼 免除 処分 収容 尊敬 悪用 感謝 批判 抜擢 拒否
    拘束 招待 指名 指摘 採用 推薦 搬送 救助 期待 案内 歓迎 殺害 注意 派遣 紹介 表彰 要求 解任 解放 解雇 診断
    評価 認定 誘拐 請求 警告 起用 起訴 逮捕 選出 配属 釈放 非難 魅了
""")

# Nouns and titles that invite an honorific.
RESPECTED = _words("""
    さん どなた 皆さん 会長 先生 先輩 天皇 奥様 客 御社 教授 方 方々 様 殿下 氏 皆様 皇后 社長 課長 貴方
    貴社 部長 陛下
""")

# People, and others that often act in a passive.
AGENTS = RESPECTED | _words("""
    わたし 赤ちゃん 上司 人 他人 俺 僕 兄 医師 医者 友人 友達 同僚 夫 妹 妻 姉 娘 子 子供 学生 家族 店員 弟
    彼 彼女 彼氏 息子 我々 敵 母 泥棒 烏 熊 父 犬 犯人 猫 生徒 皆 相手 私 者 虫 蚊 蜂 親 親戚 誰 警察 達
    部下 隣人 雨 雪 魚 鳥 鹿
""")
