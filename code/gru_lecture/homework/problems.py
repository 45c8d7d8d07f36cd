"""Why a file earns no mark, and the limits that are among the reasons."""

from enum import Enum

MAX_FILE = 20_000_000  # bytes in a student's file
MAX_ZIP = 100_000_000  # bytes in a student's zip, unpacked
MAX_CLASS = 2_000_000_000  # bytes in the class's zip, unpacked
MAX_FILES = 5_000  # in a zip
AGAIN = "Entrega el cuaderno sin comprimir."


class Problem(Enum):
    """If a student's files have several of these, the student is told of the first."""

    def __init__(self, label: str, comment: str) -> None:
        self.label = label  # for the terminal
        self.comment = comment  # for the student

    DOWNLOAD = "damaged in your copy, so download it again", ""  # not the student's fault
    OTHER_ID = (
        "run with another id",
        "Las respuestas se registraron con otro identificador: vuelve a ejecutar todas las celdas "
        "con el tuyo.",
    )
    NEVER_RUN = (
        "never run",
        "El cuaderno no guarda ninguna respuesta: escribe tu nombre y tu identificador, ejecuta "
        "todas las celdas y guárdalo con sus salidas.",
    )
    DAMAGED = "unreadable", "El cuaderno está dañado y no es legible: guárdalo y súbelo de nuevo."
    EDITED = (
        "with edited results",
        "Los resultados guardados no son válidos: vuelve a ejecutar todas las celdas.",
    )
    TOO_LARGE = f"over {MAX_FILE // 10**6} MB", f"El archivo supera los {MAX_FILE // 10**6} MB."
    DAMAGED_ZIP = "a damaged zip", f"El zip está dañado. {AGAIN}"
    LOCKED_ZIP = "a zip with a password", f"El zip tiene contraseña. {AGAIN}"
    ODD_ZIP = "a zip of an unusual kind", f"El zip usa una compresión poco habitual. {AGAIN}"
    CROWDED_ZIP = (
        f"a zip of over {MAX_FILES:,} files",
        f"El zip contiene más de {MAX_FILES} archivos. {AGAIN}",
    )
    HEAVY_ZIP = (
        f"a zip that unpacks to over {MAX_ZIP // 10**6} MB",
        f"El zip ocupa más de {MAX_ZIP // 10**6} MB al descomprimirlo. {AGAIN}",
    )
    NESTED_ZIP = "a zip inside a zip", f"Hay un zip dentro de otro zip. {AGAIN}"
    OTHER_HOMEWORK = "of another homework", "El cuaderno no es el de esta tarea."
    NO_NOTEBOOK = "not a notebook", "La entrega no contiene un cuaderno de Jupyter (.ipynb)."

    @property
    def rank(self) -> int:
        return list(Problem).index(self)

    @property
    def may_hide_answers(self) -> bool:
        return Problem.DAMAGED.rank <= self.rank <= Problem.NESTED_ZIP.rank
