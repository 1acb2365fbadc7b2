"""Results as Markdown tables, printed a row at a time so that an interrupted run keeps what it has."""

import os
import platform

import psutil


def print_machine() -> None:
    memory = psutil.virtual_memory().total / (1 << 30)
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GB")


def start_table(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    print_row(*columns)
    print("|---" * len(columns) + "|")


def print_row(*cells: object) -> None:
    print("|", " | ".join(str(cell).replace("|", r"\|") for cell in cells), "|", flush=True)
