from dianji.core.errors import Invalid


class BadFile(Invalid):
    """A file that is damaged, cut off or foreign. The detail names the cause and the place."""

    def __init__(self, detail: str, code: str = "bad_file") -> None:
        super().__init__(code, detail)
