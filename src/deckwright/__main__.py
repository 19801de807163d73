"""Where the command starts. It imports next to nothing until Ctrl-C has been provided for."""

from .jobs.stopping import run_until_stopped


def _command() -> None:
    from . import cli

    cli.main()


def main() -> None:
    run_until_stopped(_command)


if __name__ == "__main__":
    main()
