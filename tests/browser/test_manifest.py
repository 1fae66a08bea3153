"""What the stores check."""

import json
import os
import subprocess
from pathlib import Path

from whichsense import extension

_WEB_EXT = Path(__file__).parents[2] / "node_modules/web-ext/bin/web-ext.js"


def test_web_ext_lint_has_no_complaint_about_our_files(tmp_path):
    built = extension.build("firefox", tmp_path)
    # pdf.js is Mozilla's own, and takes the linter most of a minute.
    command = ["node", _WEB_EXT, "lint", "-s", built, "-o", "json", "--ignore-files", "viewer/pdfjs/**"]
    environment = os.environ | {"NO_UPDATE_NOTIFIER": "1"}
    report = json.loads(subprocess.run(command, capture_output=True, env=environment, check=False).stdout)
    assert report["errors"] == []
    # The linter cannot see that these dynamic imports name our own files.
    warnings = {(warning["code"], warning["file"]) for warning in report["warnings"]}
    assert warnings <= {("UNSAFE_VAR_ASSIGNMENT", file) for file in ("content/start.js", "viewer/pdfjs.js")}
