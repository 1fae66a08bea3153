"""WHICHSENSE_FULL_SIZE=1 runs the long tests at their full size."""

import os


def scaled(quick, full):
    return full if os.environ.get("WHICHSENSE_FULL_SIZE") == "1" else quick
