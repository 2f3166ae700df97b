import io

import numpy as np
import openpyxl
import pytest

import vqviz
from vqviz.signals.tables import load_table

CLEAN = [[1.5, -20], [0.25, 3], [1234.5, 4], [7, 5]]
BODY = "1.5,-20\n0.25,3\n1234.5,4\n7,5\n"
EUROPEAN = BODY.replace(",", ";").replace(".", ",")


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


SAME = {
    "no header": BODY,
    "header": "x,y\n" + BODY,
    "mark and CRLF": ("\ufeff" + BODY).replace("\n", "\r\n"),
    "old Mac": BODY.replace("\n", "\r"),
    "UTF-16": ("x\ty\n" + BODY.replace(",", "\t")).encode("utf-16"),
    "Windows code page": ("größe;höhe\n" + EUROPEAN).encode("cp1252"),
    "decimal commas": EUROPEAN,
    "decimal commas and spaces": EUROPEAN.replace(";", "  "),
    "decimal commas and tabs": "x\ty\n" + EUROPEAN.replace(";", "\t"),
    "quoted decimal commas": '"1,5",-20\n"0,25",3\n"1.234,5",4\n7,5\n',
    "aligned": "   1.5   -20\n  0.25     3\n1234.5     4\n     7     5\n",
    "comma and space": "x, y\n" + BODY.replace(",", ", "),
    "grouped and signed": 'x,y\n$1.5,−20\n25%,+3\n"1,234.5",4\n7e0,5.\n',
    "empty rows": "\nx,y\n\n" + BODY.replace("\n", "\n,\n"),
    "trailing commas": "x,y,\n" + BODY.replace("\n", ",\n"),
    "title": "Survey 2026\n\nx,y\n" + BODY,
    "title alone": "My points\n" + BODY,
    "metadata": "Exported,2026\nx,y\n" + BODY,
    "units": "x,y\ncm,kg\n" + BODY,
    "comments": "# made 2026\n" + BODY + "# end\n",
    "Excel's hint": "sep=;\nx;y\n" + EUROPEAN,
    "footer": "x,y\n" + BODY + "Source: a survey\n",
    "header again": "x,y\n1.5,-20\n0.25,3\nx,y\n1234.5,4\n7,5\n",
    "text columns": "n,x,y\n"
    + "".join(f'"Room {k}, a",{row}\n' for k, row in enumerate(BODY.split())),
    "text first and no header": "".join(f"p{k},{row}\n" for k, row in enumerate(BODY.split())),
    "total": "n,x,y\n" + "".join(f"a,{row}\n" for row in BODY.split()) + "Total,1243.25,-8\n",
    "pandas": ",0,1\n" + "".join(f"{k},{row}\n" for k, row in enumerate(BODY.split())),
    "R": '"x" "y"\n'
    + "".join(f'"{k}" {row.replace(",", " ")}\n' for k, row in enumerate(BODY.split(), 1)),
    "row count": "4\n" + BODY,
    "row count and names": "4,kinds\n" + BODY,
    "xlsx": workbook([["A title"], [], ["x", "y"], *CLEAN], [["only words"]]),
    "npy": npy(np.asfortranarray(CLEAN)),
}


@pytest.mark.parametrize("name", SAME)
def test_the_same_numbers_however_saved(name):
    content = SAME[name]
    assert (
        vqviz.read_table(content.encode() if isinstance(content, str) else content).tolist()
        == CLEAN
    )


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("1\n2\n3\n", [[1], [2], [3]]),
        ("day,at,x\n2026-01-05,9:30,1\n3 Jan 2026,10:00,2\n", [[1], [2]]),
        ("v\n1.5\n", [[1.5]]),
        ("1,2\n3,4\n", [[1, 2], [3, 4]]),
        ("0,1\n2,3\n4,5\n", [[0, 1], [2, 3], [4, 5]]),
        ("x,y\n1,234\n2,345\n", [[1, 234], [2, 345]]),
        ("1.234,2.345\n3.456,4.567\n", [[1.234, 2.345], [3.456, 4.567]]),
        ("0.1234567890123456789,1e-300\n", [[0.1234567890123456789, 1e-300]]),
        ("n,x\n#1,5\n#2,6\n", [[5], [6]]),
    ],
)
def test_small_tables(content, expected):
    assert vqviz.read_table(content.encode()).tolist() == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("x,y\n1,2\n3,\n5,6\n", "Line 3 has a missing"),
        ("x,y\nNA,NA\n3,4\n5,6\n", "Line 2 has a missing"),
        ("x,y\n1,2\n3,4\n5", "Line 4 has a missing"),
        ("1,\n3,4\n5,6\n", "Line 1 has a missing"),
        ("x,y\n1,2\n3,4o\n5,6\n", "Line 3 has '4o'"),
        ("1.5,abc\n3,4\n5,6\n", "Line 1 has 'abc'"),
        ("x,y\n1,2\n3,4\nfoo,bar\n", "Line 4 has 'foo'"),
        ("x,y\n1,2\n3,4,5\n6,7\n8,9\n", "Line 3 has more"),
        ("x,y\n1,2\n3,n.d.\n5,n.d.\n6,n.d.\n7,8\n", "Line 3 has 'n.d.'"),
        ("x;y\n1,234;2,345\n3,456;4,567\n", "ambiguous"),
        ("x;y\n1,5;2\n3.5;4\n", "mixes"),
        ("size\n1,5\n2,5\n", "Ambiguous"),
        ("0,1\n0.5,2.5\n1.5,3.5\n", "Line 1 is ambiguous"),
        ("x,mass\n1,2 kg\n3,4 kg\n", "units"),
        ("1.5,2.5\n3\t4\n5\t6\n", "Line 1 has numbers separated unlike"),
        ("x,y\n1,2;\n3,4;\n", "'2;' on line 2"),
        ("x,y\n1.5,2.5 # a\n3.5,4.5 # b", "other marks"),
        ("x,y\n1,EUR 5\n2,EUR 6", "other marks"),
        (",y\n10,1.5\n25,2.5\n17,3.5", "first column is ambiguous"),
        ("x,y\n1.5,2.5\n3.5,4.5\n5.5,6.5\n9.5 1.5", "Line 5 has numbers separated unlike"),
        ("sample,400,500\na,.5,.2\nb,.3,.1\nc,.1,.4", "Line 1 is ambiguous"),
        (workbook([["x", "y"], [1, "=A2*2"]]), "formulas"),
        ("x,y\n", "no rows"),
        ('x,y\n1,2\n"3,4\n5,6\n', "quote"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "not a table"),
        (npy(np.array([{}])), "pickled"),
        (npy(np.zeros((9, 2)))[:-8], "truncated"),
        (npy(np.zeros((2, 2, 2))), "shape"),
        (workbook(CLEAN, CLEAN), "2 sheets"),
        (workbook(CLEAN)[:500], "not a readable"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_nothing_is_lost_silently(content, cause):
    with pytest.raises(ValueError, match=cause):
        vqviz.read_table(content.encode() if isinstance(content, str) else content)


def test_it_says_what_it_left_out():
    table = load_table(b"Title\nname,x,x\na,1,2\nb,3,4\n")
    assert table.columns == ("x", "x (3)")
    assert table.notes == (
        "Line 1 left out: a title or note above the table.",
        "Column 'name' is left out: it holds text.",
    )


def test_any_bytes_give_numbers_or_a_message():
    rng, read = np.random.RandomState(0), 0
    pieces = [*'1203,,;.\n\n\n\t "-e#x%', "NA", "Total", "\r"]
    for _ in range(400):
        try:
            read += (
                vqviz.read_table("".join(rng.choice(pieces, rng.randint(1, 30))).encode()).ndim == 2
            )
        except ValueError as error:
            assert type(error) is ValueError
    assert read


def test_published_tables(reference):
    shapes = {path.stem: vqviz.read_table(path).shape for path in reference.glob("clusters/csv/*")}
    assert shapes == dict.fromkeys(
        ("faithful", "faithful_comma_space", "geyser_seaborn"), (272, 2)
    ) | {"iris": (150, 4), "iris_sklearn": (150, 5)}
    assert load_table(reference / "clusters/csv/iris_sklearn.csv").columns[0] == "column 1"
    for path in reference.glob("clusters/franti/*"):
        assert np.array_equal(vqviz.read_table(path), np.loadtxt(path))
