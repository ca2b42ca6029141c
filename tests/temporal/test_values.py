import datetime
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_pasa.temporal.lexicon import WORDS
from spacy_pasa.temporal.values import TimeMention, time_values

FRIDAY = datetime.date(2024, 5, 10)
TIMEX = re.compile(
    r"(PAST|PRESENT|FUTURE)_REF|(FY|BC|FYBC)?[\dX]{4}"
    r"(-(SP|SU|FA|WI|Q[1-4X]|H[12])|-W[\dX]{2}(-WE)?|-[\dX]{2}"
    r"|-(WXX-[1-7]|[\dX]{2}-[\dX]{2})(T(MO|MI|AF|EV|NI|XX:XX|([01]\d|2[0-3])(:[0-5]\d){1,2}))?)?"
)


def values(text, *, dct=FRIDAY, direction=0):
    """Spaces part mentions, and 。 parts sentences."""
    sentences = enumerate(text.split("。"))
    mentions = [TimeMention(word, n, direction) for n, sentence in sentences for word in sentence.split()]
    return time_values(mentions, dct=dct)


def cases(table):
    return [tuple(case.split("=")) for case in table.split()]


@pytest.mark.parametrize(
    "text, value",
    cases("""
    2011年4月7日=2011-04-07 二〇一一年四月七日=2011-04-07 千九百九十五年十二月=1995-12 794年=0794
    令和6年6月1日=2024-06-01 平成元年=1989 昭和六十四年=1989 R6年度=FY2024 天正10年=XXXX 紀元前660年=BC0660
    天正10年(1582年)6月2日=1582-06-02 1582年(天正10年)=1582 98年=1998 6年度=FY2024 2024年3月期=FY2023
    2023年度2月=2024-02 1990年代=199X 80年代=198X 20世紀=19XX 今世紀=20XX 2024/6/1=2024-06-01
    6/1(土)=2024-06-01 去年の今日=2023-05-10 大体10年前=2014
    2024-06-01T09:05=2024-06-01T09:05 2024/06/0109:05:30=2024-06-01T09:05:30 2024年第3四半期=2024-Q3
    昨日の午後3時=2024-05-09T15:00 一昨日=2024-05-08 今朝=2024-05-10TMO 昨夜11時半=2024-05-09T23:30
    今夜2時=2024-05-11T02:00 今夜12時=2024-05-11T00:00 5月31日25時=2024-06-01T01:00 明日正午=2024-05-11T12:00
    午後0時10分=2024-05-10T12:10 明日3時=2024-05-11T15:00 3時12分=2024-05-10T03:12 3:00pm=2024-05-10T15:00
    来週=2024-W20 来週月曜日=2024-05-13 先週末=2024-W18-WE 再来月=2024-07 先月末=2024-04 来月末日=2024-06-30
    6月第2週=2024-W24 6月の第2月曜日=2024-06-10 来春=2025-SP 今年上半期=2024-H1 来年度=FY2025 7月中旬=2024-07
    3日前=2024-05-07 3日後=2024-05-13 二週間後=2024-05-24 半年前=2023-11 1年半前=2022-11 十年前=2014
    数年前=XXXX
    現在=PRESENT_REF ここ数日=PRESENT_REF 江戸時代=PAST_REF 子供の頃=PAST_REF 昔の夏=PAST_REF 今後=FUTURE_REF
    2023年2月29日=2023-02-XX 2024年2月30日=2024-02-XX 2024年13月=2024-XX 今日99時=2024-05-10TXX:XX
    99999年後=XXXX 99999999日前=XXXX-XX-XX 翌日=XXXX-XX-XX
    """),
)
def test_one_mention(text, value):
    assert values(text) == [value]


@pytest.mark.parametrize(
    "text, value",
    cases("""
    昨日=XXXX-XX-XX 4月7日=XXXX-04-07 27日=XXXX-XX-27 来年=XXXX 来週=XXXX-WXX 来週月曜日=XXXX-WXX-1
    週末=XXXX-WXX-WE 今年度=FYXXXX 午後3時=XXXX-XX-XXT15:00 2月29日=XXXX-02-29 12月31日25時=XXXX-01-01T01:00
    2月28日25時=XXXX-XX-XXT01:00 日曜25時=XXXX-WXX-1T01:00 令和6年=2024
    """),
)
def test_without_dct(text, value):
    assert values(text, dct=None) == [value]


@pytest.mark.parametrize(
    "text, past, unknown, future",
    [
        ("12月5日", "2023-12-05", "2024-12-05", "2024-12-05"),
        ("27日", "2024-04-27", "2024-05-27", "2024-05-27"),
        ("31日", "2024-05-31", "2024-05-31", "2024-05-31"),
        ("金曜日", "2024-05-03", "2024-05-10", "2024-05-17"),
        ("火曜", "2024-05-07", "2024-05-07", "2024-05-14"),
        ("秋", "2023-FA", "2024-FA", "2024-FA"),
        ("去る27日", "2024-04-27", "2024-04-27", "2024-04-27"),
        ("今度の火曜", "2024-05-14", "2024-05-14", "2024-05-14"),
    ],
)
def test_direction(text, past, unknown, future):
    assert [values(text, direction=direction)[0] for direction in (-1, 0, 1)] == [past, unknown, future]


@pytest.mark.parametrize(
    "text, value",
    [
        ("2011年4月7日。同日午後3時", "2011-04-07T15:00"),
        ("2011年12月31日。翌朝", "2012-01-01TMO"),
        ("2011年4月7日。現在。3日後", "2011-04-10"),
        ("2011年4月7日。その3日前", "2011-04-04"),
        ("2011年4月7日。9日", "2011-04-09"),
        ("2011年4月7日。6月", "2011-06"),
        ("2011年4月7日。翌年", "2012"),
        ("2011年4月7日25時。同日夕方", "2011-04-07TEV"),
        ("2011年4月7日午後3時 5時", "2011-04-07T17:00"),
        ("2011年4月7日22時 翌2時", "2011-04-08T02:00"),
        ("2011年4月7日23時。90分後", "2011-04-08T00:30"),
        ("2011年4月7日9時5分。同40分", "2011-04-07T09:40"),
        ("2011年12月29日 1月3日", "2012-01-03"),
        ("寛文5年(1665年)。寛文10年", "1670"),
        ("平成19年。20年3月", "2008-03"),
        ("2011年2月30日。翌日", "XXXX-XX-XX"),
    ],
)
@pytest.mark.parametrize("dct", [None, FRIDAY])
def test_earlier_time(text, value, dct):
    assert values(text, dct=dct, direction=-1)[-1] == value


@pytest.mark.parametrize(
    "text",
    [
        "",
        "猫",
        "秋葉原",
        "今井",
        "の",
        "3時間",
        "3日間",
        "毎週月曜",
        "yesterday",
        "May15,2008",
        "1" * 5000 + "年",
    ],
)
def test_no_time(text):
    assert time_values([TimeMention(text, 0, 0)], dct=FRIDAY) == [None]


@settings(derandomize=True, deadline=None)
@given(st.dates(datetime.date(1900, 1, 1), datetime.date(2200, 1, 1)), st.integers(1, 5000))
def test_day_arithmetic(date, days):
    text = f"{date.year}年{date.month}月{date.day}日。{days}日後"
    assert values(text, dct=None) == [str(date), str(date + datetime.timedelta(days))]


PIECES = st.one_of(
    st.sampled_from(sorted(WORDS)),
    st.builds(
        "{}{}".format,
        st.sampled_from(["0", "1", "2", "13", "31", "2024", "9999", "9" * 25, "十二", "元", "半", "数", "٣"]),
        st.sampled_from([*"年月日時分/:-", "年度", "年代", "世紀", "日後", "か月前", "時間前", "月期"]),
    ),
    st.sampled_from(["月曜", "令和", "寛文", "紀元前", "第5週", "第5金曜", "第1四半期", "その", "翌"]),
    st.text(max_size=2),
)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    st.lists(st.tuples(st.lists(PIECES, max_size=4).map("".join), st.integers(-1, 1)), max_size=5),
    st.sampled_from([None, FRIDAY, datetime.date(2024, 2, 29), datetime.date.min, datetime.date.max]),
)
def test_any_text_gives_a_well_formed_value_or_none(pairs, dct):
    mentions = [TimeMention(text, n // 2, direction) for n, (text, direction) in enumerate(pairs)]
    for value in time_values(mentions, dct=dct):
        assert value is None or TIMEX.fullmatch(value)
