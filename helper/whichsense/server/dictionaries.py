"""The routes behind the options page: list, change, order, remove and import dictionaries."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import msgspec
from flask import Blueprint, Response, request
from msgspec import Meta, Struct

from whichsense.dictionaries import catalogue
from whichsense.dictionaries.background import Imports
from whichsense.dictionaries.library import Library
from whichsense.dictionaries.limits import GB
from whichsense.dictionaries.listing import listing
from whichsense.dictionaries.workspace import explaining_storage, safe_name, workspace
from whichsense.engine import Whichsense
from whichsense.errors import WhichsenseError
from whichsense.server.replies import json_body, reply

# Room for the whole Wiktionary dump. Larger files are added from the command line.
UPLOAD_LIMITS = {"/v1/imports": 4 * GB}

_Texts = Annotated[list[Annotated[str, Meta(max_length=2_000)]], Meta(max_length=1_000)]


class _Change(Struct, forbid_unknown_fields=True):
    enabled: bool | None = None
    preferred: bool | None = None
    preferred_sites: _Texts | None = None


class _Order(Struct, forbid_unknown_fields=True):
    names: _Texts


class _FromCatalogue(Struct, forbid_unknown_fields=True):
    catalogue: Annotated[str, Meta(max_length=200)]


def blueprint(engine: Whichsense) -> Blueprint:
    library = engine.library
    routes = Blueprint("dictionaries", __name__, url_prefix="/v1")
    imports = Imports(library.home)

    @routes.get("/dictionaries")
    def show() -> Response:
        return reply(listing(library))

    @routes.patch("/dictionaries/<name>")
    def change(name: str) -> Response:
        library.change(name, **msgspec.structs.asdict(json_body(_Change, '{"enabled": false}')))
        return show()

    @routes.delete("/dictionaries/<name>")
    def remove(name: str) -> Response:
        library.remove(name)
        return show()

    @routes.put("/dictionary-order")
    def reorder() -> Response:
        library.reorder(json_body(_Order, '{"names": ["wordnet"]}').names)
        return show()

    @routes.post("/imports")
    def start_import() -> tuple[Response, int]:
        with ExitStack() as cleanup:
            if request.mimetype == "multipart/form-data":
                request.max_content_length = UPLOAD_LIMITS[request.path]
                source = _receive(library, cleanup)
                job = imports.start(source, request.form.get("name", "").strip() or None, False, cleanup)
            else:
                offer = _offer(json_body(_FromCatalogue, '{"catalogue": "gcide"}').catalogue)
                job = imports.start(offer.name, None, offer.origin == "download", cleanup)
        return reply(job), 202

    @routes.get("/imports")
    def show_imports() -> Response:
        return reply({"imports": list(imports.jobs().values())})

    @routes.get("/imports/<job_id>")
    def show_import(job_id: str) -> Response:
        if not (job := imports.jobs().get(job_id)):
            raise WhichsenseError("not_found", "There is no such import. The helper may have been restarted.")
        return reply(job)

    return routes


def _offer(name: str) -> catalogue.Offer:
    offers = catalogue.offers()
    if name not in offers:
        raise WhichsenseError("not_found", f"The catalogue has no {name!r}. It has: {', '.join(offers)}.")
    return offers[name]


def _receive(library: Library, cleanup: ExitStack) -> Path:
    """Saves the uploads, and returns the file, or the folder if there are several."""
    with explaining_storage(library.home):
        uploads = {safe_name(upload.filename or ""): upload for upload in request.files.getlist("files")}
        if not uploads:
            raise WhichsenseError("bad_request", "Send the dictionary in one or more parts named `files`.")
        # The folder's name becomes the dictionary's, unless one was given.
        folder = cleanup.enter_context(workspace(library.folder / "work")).folder / min(uploads).split(".")[0]
        folder.mkdir()
        for name, upload in uploads.items():
            upload.save(folder / name)
    return folder if len(uploads) > 1 else folder / min(uploads)
