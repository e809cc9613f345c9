"""Seeded lines of each kind. Drawing a column at a time from pools keeps Python fast enough."""
import json
import random
from datetime import datetime, timedelta
from functools import cache

FIRST_SECOND = datetime(2024, 3, 1)
LINES_A_SECOND = 10
PRODUCTS = 20_000
WORDS = """amber basket cable delta engine filter garden hammer island jacket kettle ladder magnet
needle orange pillow quartz ribbon saddle tablet umbrella violet wallet yellow zipper""".split()
FOREIGN = ["größe", "délai", "ошибка", "接続", "超时", "café", "🙂"]
HANZI = "的一是在不了有和人这中大为上个国我以要他时来用们生到作地于出就分对成会可主发年动同工也能下过子说产种面而方后多定行学法所民得经"


def _words(rng, fewest, most, between=" ", words=WORDS):
    return between.join(rng.choices(words, k=rng.randint(fewest, most)))


def _path(rng):
    query = f"?id={rng.randrange(10**6)}&ref={rng.choice(WORDS)}" if rng.random() < 0.6 else ""
    return f"/{_words(rng, 1, 4, '/')}{query}"


def _agent(rng):
    system = rng.choice(["Windows NT 10.0; Win64; x64", "X11; Linux x86_64", "Linux; Android 14"])
    version = f"{rng.randint(90, 125)}.0.{rng.randrange(7000)}.{rng.randrange(200)}"
    return f"Mozilla/5.0 ({system}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/{version} Safari/537.36"


def _properties(rng):
    screen = {"width": rng.randrange(320, 4000, 16)}
    return json.dumps({"campaign": _words(rng, 1, 2, "-"), "screen": screen}, separators=(",", ":"))


def _item(rng):
    tags = rng.sample(WORDS, rng.randrange(3))
    item = {"sku": f"P{rng.randrange(PRODUCTS)}", "quantity": rng.randint(1, 9), "tags": tags}
    return json.dumps(item, separators=(",", ":"))


# For each column: about how many values it has, and how one is made.
POOLS = {
    "ip": (100_000, lambda rng: ".".join(str(rng.randint(1, 254)) for _ in range(4))),
    "user": (2_000, lambda rng: "-" if rng.random() < 0.8 else _words(rng, 2, 2, ".")),
    "method": (100, lambda rng: rng.choice(["GET"] * 7 + ["POST", "POST", "HEAD"])),
    "path": (60_000, _path),
    "status": (200, lambda rng: rng.choice([200] * 14 + [301, 304, 304, 403, 404, 500])),
    "url": (60_000, lambda rng: f"https://{rng.choice(WORDS)}.example.com{_path(rng)}"),
    "agent": (1_500, _agent),
    "country": (200, lambda rng: _words(rng, 2, 2, "", "ABCDEFGHIK")),
    "sku": (PRODUCTS, lambda rng: f"P{rng.randrange(PRODUCTS * 11 // 10)}"),
    "title": (20_000, lambda rng: _words(rng, 1, 3) + rng.choice(["", "", ", boxed", ' 12" wide'])),
    "chinese": (20_000, lambda rng: _words(rng, 8, 40, "", HANZI)),
    "price": (30_000, lambda rng: f"{rng.randrange(50, 200_000) / 100:.2f}"),
    "quantity": (500, lambda rng: rng.randint(1, 20) if rng.random() < 0.95 else None),
    "score": (50_000, lambda rng: f"{rng.random():.5f}"),
    "properties": (20_000, _properties),
    "level": (100, lambda rng: rng.choice(["INFO"] * 6 + ["DEBUG", "DEBUG", "WARN", "ERROR"])),
    "thread": (100, lambda rng: rng.choice(["", f"[{rng.choice(WORDS)} worker-{rng.randrange(9)}] "])),
    "logger": (400, lambda rng: "com.example." + _words(rng, 1, 3, ".")),
    "message": (50_000, lambda rng: _words(rng, 4, 16, words=WORDS * 4 + FOREIGN)),
    "took": (5_000, lambda rng: rng.choice(["", f" took={rng.randrange(5000)}ms"])),
    "items": (40_000, lambda rng: ",".join(_item(rng) for _ in range(rng.randrange(6)))),
}


@cache
def _pool(name, spell):
    """Repeats the first values, so that a few are common and most are rare, as in real logs."""
    size, make = POOLS[name]
    rng = random.Random(name)
    values = [spell(make(rng)) for _ in range(size)]
    return [values[int(size * rng.random() ** 3)] for _ in range(4 * size)]


class Draw:
    """The columns of the current run of lines."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.ids = range(0)

    def advance(self, count):
        self.ids = range(self.ids.stop, self.ids.stop + count)

    def __call__(self, name, spell=str):
        return self.rng.choices(_pool(name, spell), k=len(self.ids))

    def numbers(self, limit):
        return self.rng.choices(range(limit), k=len(self.ids))

    def times(self, pattern="%Y-%m-%d %H:%M:%S"):
        starts = self.ids[::LINES_A_SECOND]
        seconds = [(FIRST_SECOND + timedelta(seconds=i // LINES_A_SECOND)).strftime(pattern) for i in starts]
        return [second for second in seconds for _ in range(LINES_A_SECOND)]


def _lines(template, *columns):
    return map((template + "\n").__mod__, zip(*columns))


def _delimited(value):
    return r"\N" if value is None else str(value)


def _quoted(value):
    return "" if value is None else '"' + str(value).replace('"', '""') + '"'


def _sales(draw, template, spell, title="title"):
    return _lines(
        template, draw.ids, draw.times(), draw.numbers(10**6), draw("country", spell),
        draw("sku", spell), draw(title, spell), draw("url", spell), draw("price"),
        draw("quantity", spell), draw("score"), draw("properties", spell),
    )


def tsv(draw):
    return _sales(draw, "\t".join(["%s"] * 11), _delimited)


def chinese(draw):
    return _sales(draw, "\t".join(["%s"] * 11), _delimited, "chinese")


def multi_delimiter(draw):
    return _sales(draw, "|~|".join(["%s"] * 11), _delimited)


def csv(draw):
    return _sales(draw, ",".join(["%s"] * 11), _quoted)


def flat_json(draw):
    template = (
        '{"id":%s,"sold":"%s","customer":%s,"country":%s,"sku":%s,"title":%s,"url":%s,"price":%s,'
        '"quantity":%s,"score":%s,"details":%s}'
    )
    return _sales(draw, template, json.dumps)


def nested_json(draw):
    return _lines(
        '{"id":%s,"sold":"%s","client":{"id":%s,"ip":"%s","place":{"country":"%s"}},"url":"%s","items":[%s]}',
        draw.ids, draw.times(), draw.numbers(10**6), draw("ip"), draw("country"), draw("url"), draw("items"),
    )


def access(draw):
    return _lines(
        '%s - %s [%s] "%s %s HTTP/1.1" %s %s "%s" "%s"',
        draw("ip"), draw("user"), draw.times("%d/%b/%Y:%H:%M:%S +0000"), draw("method"), draw("path"),
        draw("status"), draw.numbers(200_000), draw("url"), draw("agent"),
    )


def application(draw):
    return _lines(
        "%s,%03d %s %s%s - %s #%s%s",
        draw.times(), draw.numbers(1000), draw("level"), draw("thread"), draw("logger"),
        draw("message"), draw.numbers(10**6), draw("took"),
    )


def products(draw):
    return (f"P{i}\t{draw.rng.choice(WORDS)}\t{_words(draw.rng, 2, 2)}\n" for i in range(PRODUCTS))
