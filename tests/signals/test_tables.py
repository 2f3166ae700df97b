import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
import scipy.io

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


def npz(**arrays):
    np.savez_compressed(file := io.BytesIO(), **arrays)
    return file.getvalue()


def mat(**variables):
    scipy.io.savemat(file := io.BytesIO(), variables)
    return file.getvalue()


def load(content):
    return load_table(content.encode() if isinstance(content, str) else content)


ARFF = """% Größe
@RELATION points
@attribute x numeric
@attribute 'y z' real
@attribute class {0,1,2}
@data
1.5,-20,0
% a comment
0.25,3,1

1234.5,4,2
7,5,0
"""
POUNDS = 'Größe,Preis\n1.5,"£1,234.50"\n2.5,"£2,000.25"\n'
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
    "npz": npz(points=CLEAN, seed=3),
    "mat": mat(points=CLEAN, title="some words", seed=3),
    "ARFF": ARFF,
    "NumPy's print": "[[   1.5   -20. ]\n [   0.25    3. ]\n [1234.5     4. ]\n [   7.      5. ]]",
    "NumPy's repr": repr(np.array(CLEAN, np.float32)),
    "a list after a few words": f"Codebook:\n{CLEAN}",
    "a list of NumPy's numbers": str([list(row) for row in np.array(CLEAN)]),
    "tuples": "\n".join(str(tuple(row)) for row in CLEAN),
    "MATLAB": "X = [1.5 -20; 0.25 3\n1234.5 4; 7 5];",
    "R with its rows shuffled": '"x" "y"\n"51" 1.5 -20\n"7" 0.25 3\n"90" 1234.5 4\n"12" 7 5\n',
    "pandas with a text column": "0,1,2\n" + "".join(f"a,{row}\n" for row in BODY.split()),
    "pandas' print": str(pd.DataFrame(CLEAN)),
    "a line break in a name": '"x\n(cm)",y\n' + BODY,
}


@pytest.mark.parametrize("name", SAME)
def test_the_same_numbers_however_saved(name):
    assert load(SAME[name]).whole().tolist() == CLEAN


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
        ('"x" "y"\n"51" 1.5 2.5\n"52" 3.5 4.5\n', [[1.5, 2.5], [3.5, 4.5]]),
        ("x y\n1 2 3\n4 5 6\n", [[1, 2, 3], [4, 5, 6]]),
        ("[[ 1.5 2.5 3.5 ]\n[10.5 20.5 30.5 ]]", [[1.5, 2.5, 3.5], [10.5, 20.5, 30.5]]),
        (str(np.arange(80.0).reshape(2, 40)), np.arange(80).reshape(2, 40).tolist()),
        (str(np.arange(80)), np.arange(80)[:, None].tolist()),
        ("(1.5)\n(2.5)\n", [[-1.5], [-2.5]]),
        (POUNDS, [[1.5, 1234.5], [2.5, 2000.25]]),
        ("BMI,P1\n20,1\n", [[20, 1]]),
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
        ("4 2 2 50 0\n1.5 2.5\n2.5 1.5\n8.5 9.5\n9.5 8.5\n", "Line 1 .* longer"),
        ("1,2\n3,4,9\n5,6\n7,8\n", "Line 2 .* longer"),
        ("1,2\n" * 500 + "3,4,9\n", "Line 501 .* longer"),
        ("1,2\n" * 500 + "3,4,,9\n", "Line 501 .* longer"),
        ("x,y,z\n1,2,3\n4,5,\n6,7,\n", "Line 3 has a missing"),
        ("0,1\n10,20\n30,45\n50,61\n", "Line 1 is ambiguous"),
        ('n,x,y\na,1,2\n"b,3,4\nc,5,6\n"d,7,8\ne,9,10\n', "Line 3 opens a quote"),
        ('n,x\n"two\nlines",1\nb,\nc,2\n', "Line 4 has a missing"),
        (POUNDS.encode("cp1252"), "Windows-1252"),
        ('x,p\n1,"[1.5, 2.5]"\n2,"[3.5, 4.5]"\n', "other marks"),
        ("x,y\n1,1.5D+00\n2,2.5D+00\n", "other marks"),
        (str(np.zeros((999, 2))), "Line 4 has '...'"),
        ("4 2\n1.5 2.5\n2.5 1.5\n8.5 9.5\n9.5 8.5\n", "Line 1 is ambiguous"),
        ("[[1 2]\n [3 4]]\nDistortion 3.5", "Line 3 is not part"),
        ("[[1 2]\n [3 4]]\n[0 1]", "Line 3 is not part"),
        (str(np.zeros((2, 2, 2))), "Line 4 is not part"),
        ("(1,5; 2,5)\n(3,5; 4,5)", "Line 2 has"),
        ("(1,234.50)\n(2,000.25)", "Line 2 has"),
        ("[[1, 2],\n [3, 4, 5]]", "Line 2 has a row of 3"),
        (npz(a=CLEAN, b=[1, 2]), r"a \(4×2\), b \(2\)"),
        (npz(a=np.array([{}, {}])), "pickled"),
        (npz(a=CLEAN)[:-30], "truncated"),
        (mat(a=CLEAN, b=[1, 2]), r"a \(4×2\), b \(1×2\)"),
        (mat(a={"b": CLEAN}), "no matrix"),
        (mat(a=CLEAN)[:176] + b"M" + mat(a=CLEAN)[177:], "damaged"),  # this crashes SciPy
        (ARFF + "1,2,0,9\n", "Line 13 has 4 values"),
        (ARFF + "1,?,0\n", "Line 13 has a missing"),
        (ARFF + "1,x,0\n2,3,0\n", "Line 13 is not valid"),
        (workbook(CLEAN, CLEAN), "2 sheets"),
        (workbook(CLEAN)[:500], "not a readable"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_nothing_is_lost_silently(content, cause):
    with pytest.raises(ValueError, match=cause):
        load(content).whole()


def test_it_says_what_it_left_out():
    table = load_table(b"Title\nname,x,x\na,1,2\nb,3,4\n")
    assert table.columns == ("x", "x (3)")
    assert table.notes == (
        "Line 1 left out: a title or note above the table.",
        "Column 'name' is left out: it holds text.",
    )


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("n,x\nFord,1\n911,2\nAudi,3\nFiat,4\n", "its numbers on line 3 are taken for names"),
        ("day,x\n31.12.2026,1\n1.1.2027,2\n", "not single numbers, such as '31.12.2026' on line 2"),
        ("0,1\n2,3\n4,5\n", "Line 1 is read as data"),
        ("Größe,x\n1,2\n".encode("cp1252"), "encoding is not UTF-8"),
        ("# a\n" * 30 + "1,2\n# b\n", "Lines 1–30, 32 left out"),
        (ARFF, "'class' is left out: the file declares it nominal"),
        (npz(points=CLEAN, seed=3), "Left out: seed"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_note_says_what_was_assumed(content, note):
    (found,) = load(content).notes
    assert note in found


def test_the_library_logs_the_notes(tmp_path, caplog):
    (tmp_path / "t.csv").write_text("x,y\n1,2\n# 3,4\n")
    assert vqviz.read_table(tmp_path / "t.csv").tolist() == [[1, 2]]
    assert caplog.messages == ["t.csv: Line 3 left out: a comment, starting with #."]


def test_any_bytes_give_numbers_or_a_message():
    rng, read = np.random.RandomState(0), 0
    pieces = [*'1203,,;.\n\n\n\t "-e#x%[]()', "NA", "Total", "\r"]
    for _ in range(200):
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
