"""How Homeworth's own processes use the processor's cores."""

import os


def no_algebra_threads() -> None:
    """To be called before numpy is imported. Large jobs run side by side on threads of our own.

    After each small sum, OpenBLAS's threads keep spinning on the cores that the browser needs.
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
