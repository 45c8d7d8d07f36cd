"""The worksheet as people save it, and the file that goes back to Moodle."""

import csv
import html
import io
import re
from datetime import datetime, timedelta
from zipfile import ZipFile

import openpyxl
import pytest

from gru_lecture.homework.dates import iso_date
from gru_lecture.homework.problems import Problem
from homework.handing_in import HEADER, homework, read_csv, save, worksheet_row

pytestmark = pytest.mark.slow

GRADE, COMMENT = "Calificación", "Comentarios de retroalimentación"
MODIFIED = "Última modificación (calificación)"
PLAIN = HEADER + worksheet_row(1) + worksheet_row(2, "15,00", "Revisión a mano")


def parse_csv(text):
    return [*csv.reader(io.StringIO(text.removeprefix("\ufeff")))]


def write_csv(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.fixture
def upload(grade, solved, tmp_path):
    """Mark four students, who each earn 16 of 20. Return the report and the rows to upload."""
    for k in range(1, 5):
        save(tmp_path / "e" / f"Nombre_{k}_assignsubmission_file" / "t.ipynb", solved)

    def upload(sheet, *options, fails=False):
        file = tmp_path / "hoja.csv"
        file.write_bytes(sheet.encode() if isinstance(sheet, str) else sheet)
        report = grade(tmp_path / "e", "--worksheet", file, *options, fails=fails)
        return report, [] if fails else read_csv(tmp_path / "e" / "notas-moodle.csv")

    return upload


@pytest.mark.parametrize(
    "text, date",
    [
        ("martes, 3 de marzo de 2026, 09:05", "2026-03-03 09:05"),
        ("martes, 15 de setiembre de 2026, 1:05 p. m.", "2026-09-15 13:05"),
        ("Miércoles, 30 de Diciembre de 2026, 23:59", "2026-12-30 23:59"),
        ("Monday, 2 de March de 2026, 10:00", "2026-03-02 10:00"),
        ("Monday, 2 March 2026, 12:00 AM", "2026-03-02 00:00"),
        ("Monday, March 2, 2026, 12:30\u202fPM", "2026-03-02 12:30"),
        ("2026-03-02 10:00:00", "2026-03-02 10:00:00"),
        ("2/3/2026 10:00", None),
    ],
)
def test_dates(text, date):
    assert iso_date(text) == date


def moodle_skips(row, changed):
    """Its rule for a student whose grade last changed then. It allows a minute for the seconds."""
    return changed > datetime.fromisoformat(row[MODIFIED]) + timedelta(minutes=1)


def test_a_spanish_moodle_takes_the_marks_and_still_protects_a_later_one(upload):
    opened = worksheet_row(1, modified="martes, 3 de marzo de 2026, 18:30")
    _, (dated, undated) = upload(HEADER + opened + worksheet_row(2))
    assert not moodle_skips(dated, datetime(2026, 3, 3, 18, 30, 59))
    assert moodle_skips(dated, datetime(2026, 3, 3, 18, 32))
    # Opened after the download, it has an empty grade with the submission's date.
    assert not moodle_skips(undated, datetime(2026, 3, 2, 10, 0, 59))
    assert moodle_skips(undated, datetime(2026, 3, 2, 10, 2))


def test_a_date_that_could_be_two_is_left_and_named(upload):
    report, [row] = upload(HEADER + worksheet_row(1, modified="2/3/2026 10:00"))
    assert row[MODIFIED] == "2/3/2026 10:00"
    assert "whose date is like '2/3/2026 10:00'" in report


HELD = HEADER + "".join(
    [
        worksheet_row(1, "15,00", "Plagio: hablemos."),
        worksheet_row(2, "0,00"),
        worksheet_row(3, "", "Entregó tarde."),
        worksheet_row(4, "", Problem.NEVER_RUN.comment),
    ]
)


def test_what_the_worksheet_holds_stands_and_the_report_names_each_difference(upload, tmp_path):
    report, rows = upload(HELD)
    assert [(row[GRADE], row[COMMENT][:17]) for row in rows] == [
        ("15,00", "Plagio: hablemos."),
        ("0,00", ""),
        ("16,00", "Entregó tarde."),
        ("16,00", "Ejercicios correc"),
    ]
    assert re.findall(r"Kept the worksheet's (.*): 'Nombre_(\d)", report) == [
        ("grade 15,00, where this marking gives 16,00", "1"),
        ("grade 0,00, where this marking gives 16,00", "2"),
        ("comment, which differs from this marking's", "3"),
    ]
    assert "tenía 15,00; esta corrección da 16,00" in read_csv(tmp_path / "e/notas.csv")[0]["aviso"]


def test_replace_overwrites_it_and_uploaded_marks_are_no_difference(upload, tmp_path):
    report, rows = upload(HELD, "--replace")
    assert {(row[GRADE], row[COMMENT][:10]) for row in rows} == {("16,00", "Ejercicios")}
    assert report.count("Replaced the worksheet's") == 3
    report, again = upload((tmp_path / "e" / "notas-moodle.csv").read_bytes())
    assert again == rows
    assert "Kept" not in report


def test_comments_read_as_written_and_no_cell_is_a_formula(upload, run_all, tmp_path):
    error = r'(2, -1);=1 <=-2 \"x", &lt; \\'
    book = run_all(homework("2", ("return size - 1", f"raise ValueError({error!r})")))
    save(tmp_path / "e" / "Nombre_1_assignsubmission_file" / "t.ipynb", book)
    by_hand = worksheet_row(2, "15,00", "'- bien;\n- mal") + worksheet_row(3, "9,00", "=1+1")
    sheet = HEADER + worksheet_row(1).replace("Nombre, 1", "=1+1") + by_hand
    _, (computed, *others) = upload(sheet.replace("b ", "b\\"))
    assert f"ValueError: {error} Pregunta A" in html.unescape(computed[COMMENT])
    assert [html.unescape(row[COMMENT]) for row in others] == ["- bien;\n- mal", "=1+1"]
    text = (tmp_path / "e" / "notas-moodle.csv").read_text(encoding="utf-8-sig")
    assert '\\"' not in text  # which PHP would not take for the end of a cell
    for separator in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert [cell for cell in cells if re.match(r'[ "]*[=+\-@]', cell)] == []


def test_each_new_zero_is_listed_since_moodle_may_skip_it(upload, run_all, tmp_path):
    untouched = run_all(homework("2", name="Nombre", solved=False))
    for k in 1, 2:
        save(tmp_path / "e" / f"Nombre_{k}_assignsubmission_file" / "t.ipynb", untouched)
    report, rows = upload(HEADER + worksheet_row(1) + worksheet_row(2, "0,00") + worksheet_row(3))
    assert [row[GRADE] for row in rows] == ["0,00", "0,00", "16,00"]
    assert re.search(r"skip a grade of 0.*:\n  'Nombre', Participante 1\nWrote", report)
    flagged = ["omitir un 0" in row["aviso"] for row in read_csv(tmp_path / "e" / "notas.csv")]
    assert flagged == [True, False, False, False]


def test_an_english_worksheet(upload):
    header = 'Identifier,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"'
    _, [row] = upload(f'{header}\n"Participant 1",,100.00,-,\n')
    assert (row["Grade"], row["Last modified (grade)"]) == ("80.00", "-")


def as_workbook(rows):
    book = openpyxl.Workbook()
    book.active.append(["Mis apuntes"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append([{"20,00": 20, "15,00": 15, "": None}.get(cell, cell) for cell in row])
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


SAVED = {
    "sep": "sep=;\n" + write_csv(parse_csv(PLAIN), ";"),
    "title": 'Tarea "3, grupo A\n\n' + PLAIN[1:],
    "padded title": write_csv([["Tarea 3"] + [""] * 10, *parse_csv(PLAIN)], ";"),
    "xlsx": as_workbook([["Tarea 3"], [], *parse_csv(PLAIN)]),
    "profile's group": PLAIN.replace("Dirección de correo", "Grupo"),
    "profile's status": PLAIN.replace("Nombre completo", "Estado").replace(
        "Dirección de correo", "Grupo"
    ),
    "long text": PLAIN.replace("<p>", "palabra " * 50_000),
    "short rows": PLAIN.replace(',""\n', "\n"),
    "empty column": write_csv([[*row, ""] for row in parse_csv(PLAIN)], ","),
    "garbled": PLAIN[1:].encode().decode("latin-1"),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_worksheet_as_people_save_it(upload, how):
    csv.field_size_limit(131_072)  # as in a new process
    _, rows = upload(SAVED[how])
    found = [(row["Identificador"], float(row[GRADE].replace(",", "."))) for row in rows]
    assert found == [("Participante 1", 16), ("Participante 2", 15)]
    assert rows[1][COMMENT] == "Revisión a mano"


def open_document():
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    return data.getvalue()


WRONG = [
    ("", "no column “Identifier”"),
    (PLAIN.replace("Calificación máxima", "Escala"), "no column “Maximum grade”"),
    (PLAIN.replace("(calificación)", ""), "no column “Last modified (grade)”"),
    (PLAIN.replace("Estado", "Estado,Grupo").replace("Enviado", "Enviado,A"), "by groups"),
    (HEADER + worksheet_row(11)[:40], "row 2: it needs every column"),
    (HEADER + worksheet_row(11)[:-10], "end of data"),
    (PLAIN + worksheet_row(1), "row 4: 'Participante 1' has another row"),
    (PLAIN.replace("15,00", "NP"), "row 3: the grade 'NP' is not a number"),
    (PLAIN.replace("20,00", "10,00", 1), "same maximum grade"),
    (open_document(), "nor an .xlsx workbook"),
    (b"\xd0\xcf\x11\xe0" + bytes(500), "nor an .xlsx workbook"),
]


@pytest.mark.parametrize("sheet, why", WRONG, ids=[why for _, why in WRONG])
def test_a_wrong_worksheet_is_refused_before_any_marking(upload, tmp_path, sheet, why):
    assert why in upload(sheet, fails=True)[0]
    assert not [*tmp_path.rglob("notas*.*")]
