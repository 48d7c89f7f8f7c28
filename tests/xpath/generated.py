"""Seeded documents and queries over a vocabulary so small that most queries have hits."""

from termloom.database.xpath.parser import AXES
from tests.xpath.samples import tei

NAMES = ("s", "w", "w", "term", "p")
TEXTS = ("a", "b", "ab", " ", "7", "&amp;", "é")
POSITIONS = (
    *("1", "2", "0", "last()", "last() - 1", "position() < 3", "position() >= 2", "2 > position()"),
    *("position() = 2 to 3", "position() < last()", "position() > last() - 2", "position() <= 0"),
)
TESTS = (
    *("@k", "@k = 'a'", "@k != 'a'", "@k = ('b', 'ab')", "@k > 'a'", "@n > 5", "@n = 7", "-1 < @n"),
    *("@n >= '7'", ". = 'a'", ". != 'ab'", "contains(., 'b')", "starts-with(@k, 'a')", "ends-with(@k, '')"),
    *("matches(@k, '^a?$')", "string-length() = 1", "upper-case(.) = 'AB'", "@k eq 'b'", "@n * 2 < 15"),
)
TEXT_TESTS = (
    ". = 'ab'",
    "contains(., 'ba')",
    "starts-with(., 'ab')",
    "ends-with(., 'b')",
    "matches(., 'a.*b$')",
)


def document(random):
    def content(depth):
        return "".join(node(depth) for _ in range(random.randint(2 if depth > 2 else 0, 4)))

    def node(depth):
        roll = random.random()
        if roll < 0.05:
            return random.choice(["<!--a-->", "<?pi b?>", "<o xmlns='urn:o'><w>a</w></o>"])
        if roll < 0.35 or depth == 0:
            return random.choice(TEXTS)
        name = random.choice(NAMES)
        key = f' k="{random.choice(["a", "b", "ab", ""])}"' * (random.random() < 0.6)
        number = f' n="{random.choice(["7", "10", "2.5", "-3", "7e0"])}"' * (random.random() < 0.6)
        return f"<{name}{key}{number}>{content(depth - 1)}</{name}>"

    return tei(content(4))


def step(random, depth):
    axis = random.choice([axis for axis in AXES if axis != "attribute"] + ["child", "descendant"] * 3)
    test = random.choice([*NAMES, "*", "*", "node()", "text()", "*:w"])
    predicates = [predicate(random, depth) for _ in range(random.choice([0, 0, 1, 1, 2]))]
    return f"{axis}::{test}" + "".join(f"[{text}]" for text in predicates)


def steps(random, depth):
    text = step(random, depth)
    while random.random() < 0.35:
        text += random.choice(["/", "/", "//"]) + step(random, depth)
    return text


def predicate(random, depth):
    return random.choice(POSITIONS) if random.random() < 0.35 else condition(random, depth)


def condition(random, depth):
    if depth == 0 or random.random() < 0.5:
        return random.choice(TESTS)
    forms = [
        *("{p}", "{p}", ".//{s}", "//{p}", "{p}/@k", "{p}/@k = 'a'", "{p} = 'b'", "{p} | {s}", "empty({p})"),
        *("count({s}) > 1", "count(.//{s}) = 0", "not({c})", "({c} and {d})", "({c} or {d})"),
    ]
    inner = depth - 1
    return random.choice(forms).format(
        p=steps(random, inner), s=step(random, inner), c=condition(random, inner), d=condition(random, inner)
    )


def query(random):
    forms = [
        *["//{p}"] * 6,
        *("/{p}", "//*/{p}", "//{p}/@k", "//{p} | //{q}", "//{p} except //{q}", "//{p} intersect //{q}"),
        *("//w/({p} | {q})", "count(//{p})", "distinct-values(//{p}/@k)", "distinct-values(//{p})"),
        *("(//{p})[{n}]", "(//{p})[{c}]", "(//{p})[{c}][{n}]", "//{p}/string()", "sum(//{p}/@n)"),
    ]
    return random.choice(forms).format(
        p=steps(random, 2), q=steps(random, 1), n=random.choice(POSITIONS), c=condition(random, 1)
    )
