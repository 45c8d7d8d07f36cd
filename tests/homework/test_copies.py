"""A notebook that is someone else's is flagged, and an honest one is not."""

import pytest

from gru_lecture.homework.copies import same_name
from homework.handing_in import HEADER, answer, homework, read_csv, save, worksheet_row
from support import write


@pytest.mark.parametrize(
    "typed, same",
    [
        ("begona nunez de la pena", True),
        ("NÚÑEZ PEÑA, Begoña", True),
        ("Begoña Núñez", True),
        ("Begon\u0303a Nu\u0301n\u0303ez-Pen\u0303a", True),
        ("Begoña N. Peña", True),
        ("María Begoña Núñez de la Peña", True),
        ("Begoña Ruiz", False),
        ("Iñaki Núñez de la Peña", False),
        ("B.", False),
        ("de la", False),
    ],
)
def test_names(typed, same):
    assert same_name(typed, "Begoña Núñez de la Peña") == same


def read_flags(folder):
    return [row["aviso"] for row in read_csv(folder / "notas.csv")]


@pytest.mark.slow
@pytest.mark.parametrize(
    "moodle, flag",
    [
        ("Nombre Apellido", ""),
        ("Participante", ""),
        ("Otra", "El cuaderno lleva otro nombre: Nombre."),
    ],
)
def test_a_notebook_whose_owner_did_not_hand_it_in(grade, solved, tmp_path, moodle, flag):
    save(tmp_path / f"{moodle}_7_assignsubmission_file" / "t.ipynb", solved)
    grade(tmp_path)
    assert read_flags(tmp_path) == [flag]


@pytest.mark.slow
def test_signing_a_copy_again_does_not_hide_its_author(grade, run_all, tmp_path):
    book = run_all(homework("1", name="Otra"))
    book.cells[4] = run_all(homework("1", name="Nombre")).cells[4]
    save(tmp_path / "Nombre_7_assignsubmission_file" / "t.ipynb", book)
    grade(tmp_path)
    assert read_flags(tmp_path) == ["El cuaderno lleva otro nombre: Otra."]


@pytest.mark.slow
@pytest.mark.parametrize(
    "column, own, other, flag",
    [
        ("Número de ID", "00-1", "2", ""),
        ("Número de ID", "", "", ""),
        ("Número de ID", "3", "2", "El identificador 1 no es el suyo en Moodle, 3."),
        ("Número de ID", "3", "1", "El identificador 1 es el de Nombre, 8."),
        ("Dirección de correo", "a@example.org", "b@example.org", ""),
        (
            "Dirección de correo",
            "3@example.org",
            "1@example.org",
            "El identificador 1 es el de Nombre, 8.",
        ),
    ],
)
def test_an_id_that_is_not_the_students(grade, solved, tmp_path, column, own, other, flag):
    save(tmp_path / "Nombre_7_assignsubmission_file" / "t.ipynb", solved)
    text = HEADER.replace("Dirección de correo", column) + worksheet_row(7) + worksheet_row(8)
    write(tmp_path / "h.csv", text.replace("e7@example.org", own).replace("e8@example.org", other))
    grade(tmp_path, "--worksheet", tmp_path / "h.csv")
    assert read_flags(tmp_path) == [flag]


@pytest.mark.slow
def test_identical_written_answers(grade, run_all, tmp_path):
    texts = ["Le falta la letra siguiente.", "le falta  la letra\nsiguiente", "Le falta otra cosa."]
    for k, text in enumerate(texts):
        book = homework(f"{k + 1}", answer("A", text), answer("B", "No lo sé."))
        save(tmp_path / f"{k}.ipynb", run_all(book))
    grade(tmp_path)
    assert read_flags(tmp_path) == [
        "Misma respuesta A que 1.ipynb.",
        "Misma respuesta A que 0.ipynb.",
        "",
    ]
