#!/usr/bin/env python
"""Django's commands, with this home's database running for as long as they do."""

import sys
from contextlib import nullcontext

from django.core.management import execute_from_command_line

from madis.embedded.stack import Stack

NEEDS_NO_DATABASE = {"help", "--help", "-h", "version", "--version", "check", "startapp", "spectacular"}


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    stack = Stack(migrate=False)
    with nullcontext() if command in NEEDS_NO_DATABASE else stack:
        if command == "runserver":
            stack.start_workers()
        execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
