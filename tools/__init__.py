"""Tools for developing and testing the AWS stack."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
