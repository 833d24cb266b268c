"""The kinds of file that can be imported."""

from dianji.transfer.cards import importing as card_importing
from dianji.transfer.export.back import importer as export_importing
from dianji.transfer.files import foreign
from dianji.transfer.files.upload import Upload
from dianji.transfer.history import importing as chat_importing
from dianji.transfer.importer import Importer, Recogniser
from dianji.transfer.notes import importing as note_importing

# The first that knows a file takes it. An export holds JSON Lines, so it goes before chats.
RECOGNISERS: list[Recogniser] = [
    export_importing.recognise,
    note_importing.recognise_surely,
    card_importing.recognise,
    chat_importing.recognise,
    note_importing.recognise,
]


def importer_for(upload: Upload) -> Importer:
    for recognise in RECOGNISERS:
        if importer := recognise(upload):
            return importer
    raise foreign.refusal(upload)
