"""The requests to Discord and Discourse, against their makers' OpenAPI files."""

import json
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from support.forums.games import on
from support.heist import AIMS

SPECS = Path(__file__).parents[4] / "shared/forums/openapi"
HOSTS = {"discord": "https://discord.com", "discourse": "https://discourse.example.com"}
"""Only names, by which the files know their servers."""


@pytest.mark.external
@on(*HOSTS)
def test_every_request_is_one_that_the_service_takes(table):
    if not SPECS.is_dir():
        pytest.skip(f"{SPECS} is not there")
    from openapi_core import OpenAPI
    from openapi_core.testing import MockRequest
    from werkzeug.datastructures import ImmutableMultiDict

    forum = table.forum
    table.run("forum check")
    for number in range(110):
        forum.say("Annika", f"Talk {number}")
        forum.write("Ann" if number else "Cyd", "Hello", f"Letter {number} [abcdef-12345678]")
    table.run("fetch")
    forum.is_archived = True
    table.play(AIMS)
    table.run("remind")

    spec, checked = OpenAPI.from_file_path(str(SPECS / f"{forum.kind}.json")), set()
    for each in forum.requests:
        body, kind = each.body, each.headers.get("Content-Type", "application/json")
        if b"payload_json" in body:  # the file describes only this part of the upload
            body, kind = (
                json.dumps(json.loads(each.form["payload_json"])).encode(),
                "application/json",
            )
        request = MockRequest(
            HOSTS[forum.kind],
            each.method,
            each.path,
            headers=dict(each.headers),
            data=body or None,
            content_type=kind,
        )
        request.parameters.query = ImmutableMultiDict(parse_qsl(each.query))
        spec.validate_request(request)
        checked.add((each.method, each.path.translate(dict.fromkeys(range(48, 58)))))
    assert len(checked) >= 9
