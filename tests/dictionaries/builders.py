"""Writers of small dictionaries in each format. Each takes a folder and returns the file to add."""

import csv
import gzip
import json
import string
import struct
import zipfile
import zlib
from itertools import accumulate

import openpyxl
from lzallright import LZOCompressor

from whichsense.dictionaries.readers.ripemd128 import ripemd128

WORDS = {
    "bank": ["Sloping land beside water", "A firm that keeps money & lends it"],
    "café": ["A small restaurant"],
    "kedge anchor": ["A light anchor, used to haul a boat along"],
}
_BASE_64 = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"


def as_html(definitions):
    return (
        "<i>noun</i><ol>"
        + "".join(f"<li>{each.replace('&', '&amp;')}</li>" for each in definitions)
        + "</ol>"
    )


def as_text(definitions):
    return "n. " + " ".join(f"{number}. {each}" for number, each in enumerate(definitions, 1))


def write(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def record(word, *senses, **fields):
    """A wiktextract line. A sense is its gloss, or all its fields."""
    senses = [{"glosses": [sense]} if isinstance(sense, str) else sense for sense in senses]
    return json.dumps({"word": word, "pos": "noun", "lang_code": "en", "senses": senses} | fields) + "\n"


def wiktextract(folder, words=WORDS):
    return write(folder / "words.jsonl", "".join(record(word, *senses) for word, senses in words.items()))


def wiktextract_gzip(folder):
    return write(folder / "words.jsonl.gz", gzip.compress(wiktextract(folder).read_bytes(), mtime=0))


def stardict(folder, *, kind="h", offset_bits=32, synonyms=None):
    bodies = [(as_html if kind == "h" else as_text)(senses).encode() for senses in WORDS.values()]
    layout = ">QI" if offset_bits == 64 else ">II"
    spans = zip(WORDS, accumulate(map(len, bodies), initial=0), map(len, bodies), strict=False)
    write(
        folder / "words.idx", b"".join(w.encode() + b"\0" + struct.pack(layout, *span) for w, *span in spans)
    )
    write(folder / "words.dict.dz", gzip.compress(b"".join(bodies), mtime=0))
    if synonyms:
        numbers = {form: list(WORDS).index(word) for form, word in synonyms.items()}
        write(folder / "words.syn", b"".join(f.encode() + b"\0" + n.to_bytes(4) for f, n in numbers.items()))
    info = f"bookname=Words\nwordcount={len(WORDS)}\nidxoffsetbits={offset_bits}\nsametypesequence={kind}\n"
    return write(folder / "words.ifo", "StarDict's dict ifo file\nversion=3.0.0\n" + info)


def dictd(folder, articles=None, *, name="words", title="Words"):
    if articles is None:
        articles = {word: f"{word}\n   {as_text(senses)}\n" for word, senses in WORDS.items()}
    articles = {"00-database-short": f"00-database-short\n   {title}\n"} | articles
    bodies = [text.encode() for text in articles.values()]
    spans = zip(articles, accumulate(map(len, bodies), initial=0), map(len, bodies), strict=False)
    write(folder / f"{name}.dict", b"".join(bodies))
    index = "".join(f"{word}\t{_in_base_64(start)}\t{_in_base_64(size)}\n" for word, start, size in spans)
    return write(folder / f"{name}.index", index)


def _in_base_64(number):
    return (_in_base_64(number // 64) if number >= 64 else "") + _BASE_64[number % 64]


def mdict(folder, *, version=2, encoding="UTF-8", method=2, encrypted="No", links=None):
    """`method` is 0 for stored blocks, 1 for LZO and 2 for zlib. Each record gets a block of its own."""
    codec = "utf-16-le" if encoding == "UTF-16" else encoding
    width = 8 if version >= 2 else 4
    texts = {word: as_html(senses) for word, senses in WORDS.items()}
    texts |= {form: f"@@@LINK={word}\r\n" for form, word in (links or {}).items()}

    def numbers(*values):
        return b"".join(value.to_bytes(width) for value in values)

    def block(data, method=method):
        packed = (bytes, LZOCompressor().compress, zlib.compress)[method](data)
        return method.to_bytes(4, "little") + zlib.adler32(data).to_bytes(4) + packed

    def bound(word):
        length = len(word.encode(codec)) // len("\0".encode(codec))
        return length.to_bytes(width // 4) + (word + "\0" * (version >= 2)).encode(codec)

    records = [f"{text}\0".encode(codec) for text in texts.values()]
    starts = accumulate(map(len, records), initial=0)
    keys = b"".join(numbers(at) + f"{word}\0".encode(codec) for word, at in zip(texts, starts, strict=False))
    first, *_, last = texts
    index = numbers(len(texts)) + bound(first) + bound(last) + numbers(len(block(keys)), len(keys))
    if version >= 2:
        packed = _scrambled(block(index, 2)) if encrypted == "2" else block(index, 2)
        counts = numbers(1, len(texts), len(index), len(packed), len(block(keys)))
        key_section = counts + zlib.adler32(counts).to_bytes(4) + packed + block(keys)
    else:
        key_section = numbers(1, len(texts), len(index), len(block(keys))) + index + block(keys)
    blocks = [block(each) for each in records]
    sizes = b"".join(numbers(len(packed), len(each)) for packed, each in zip(blocks, records, strict=True))
    record_section = numbers(len(blocks), len(texts), len(sizes), sum(map(len, blocks))) + sizes
    header = (
        f'<Dictionary GeneratedByEngineVersion="{version}.0" Encrypted="{encrypted}" Encoding="{encoding}" '
        'Format="Html" Title="Words"/>\r\n\0'
    ).encode("utf-16-le")
    opening = len(header).to_bytes(4) + header + zlib.adler32(header).to_bytes(4, "little")
    return write(folder / "words.mdx", opening + key_section + record_section + b"".join(blocks))


def _scrambled(block):
    key = ripemd128(block[4:8] + b"\x95\x36\0\0")
    output = [0x36]
    for at, byte in enumerate(block[8:]):
        mixed = (byte ^ output[-1] ^ at ^ key[at % 16]) & 0xFF
        output.append((mixed >> 4 | mixed << 4) & 0xFF)
    return block[:8] + bytes(output[1:])


def dsl(folder, encoding="utf-16"):
    lines = ['#NAME "Words"', '#INDEX_LANGUAGE "English"', '#CONTENTS_LANGUAGE "English"', ""]
    for word, senses in WORDS.items():
        lines += [word, "\t[m0][p]n.[/p][/m]"]
        lines += [f"\t[m1]{number}) [trn]{each}[/trn][/m]" for number, each in enumerate(senses, 1)]
    return write(folder / "words.dsl", "\r\n".join(lines).encode(encoding))


def yomitan_folder(folder, terms=None):
    terms = terms or [[word, "", "n", "", 0, senses, 1, ""] for word, senses in WORDS.items()]
    write(folder / "index.json", json.dumps({"title": "Words", "format": 3}))
    return write(folder / "term_bank_1.json", json.dumps(terms))


def yomitan(folder):
    yomitan_folder(folder)
    return zipped(folder / "words.zip", {path.name: path.read_bytes() for path in folder.glob("*.json")})


def _table():
    rows = [[word, "noun", each] for word, senses in WORDS.items() for each in senses]
    return [["Word", "Part of speech", "Definition"], *rows]


def glossary(folder, name="words.csv", separator=",", encoding="utf-8"):
    with (folder / name).open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows(_table())
    return folder / name


def workbook(folder, sheets=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets or [_table()]:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(folder / "words.xlsx")
    return folder / "words.xlsx"


GCIDE_MARKUP = """\
<p><ent>Bank</ent><br/
<hw>Bank</hw> <pr>(b<acr/nk)</pr>, <pos>n.</pos> <ety>[OE. <ets>banke</ets>.]</ety> <sn>1.</sn> <def>A ridge
of earth beside a stream; <as>as, a steep <ex>bank</ex></as>.</def><br/
[<source>1913 Webster</source>]</p>

<p><q>We sat upon the <qex>bank</qex> till noon.</q> <rj><qau>Anon.</qau></rj><br/
[<source>1913 Webster</source>]</p>

<p><sn>2.</sn> <fld>(Naut.)</fld> <def>A bench for rowers, as in a tri<ecr/me.</def> <mark>[Obs.]</mark><br/
[<source>1913 Webster</source>]</p>

<p><cs><col><b>Bank swallow</b></col>, <cd>a small bird that nests in a bank.</cd></cs><br/
[<source>1913 Webster</source>]</p>

<p><ent>Bought</ent><br/
<hw>Bought</hw>, <pos>imp. & p. p.</pos> <def>of <er>Buy</er>.</def><br/
[<source>1913 Webster</source>]</p>
"""
_GCIDE_TEXT = {
    "Bank": """\
Bank \\Bank\\ (b[a^]nk), n. [OE. banke.]
   1. A ridge of earth beside a stream; as, a steep bank.
      [1913 Webster]

            We sat upon the bank till noon.       --Anon.
      [1913 Webster]

   2. (Naut.) A bench for rowers, as in a tri[e^]me. [Obs.]
      [1913 Webster]

   {Bank swallow}, a small bird that nests in a bank.
      [1913 Webster]
""",
    "Bought": "Bought \\Bought\\,\n   imp. & p. p. of {Buy}.\n   [1913 Webster]\n",
}


def gcide_markup(folder):
    return write(folder / "CIDE.B", GCIDE_MARKUP)


def gcide_dictd(folder):
    return dictd(
        folder, _GCIDE_TEXT, name="gcide", title="The Collaborative International Dictionary of English"
    )
