"""The `quantlabels` command: it turns flags into vars, and runs the packaged dbt project."""

import argparse
import json
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

import yaml

import quantlabels
from quantlabels.errors import Refusal, did_you_mean
from quantlabels.settings import PROJECT, Settings, known_vars, parse_settings
from quantlabels.var_types import Text

# Paths, names and times stay as typed: YAML would read the symbol ON as true, and 16:00 as 960.
VERBATIM = ("snapshot_time", "decimal_mark", "chain_sql", "bars_sql", "firms_sql")


def main(arguments: list[str] | None = None) -> int:
    parsed, unknown = _parser().parse_known_args(arguments)
    flags = vars(parsed)
    command, work = flags.pop("command"), flags.pop("target_path", Path()).absolute()
    try:
        if unknown:
            raise Refusal(_explain(unknown[0]))
        if command == "score":
            return _score(**flags)
        refresh = ["--full-refresh"] * flags.pop("full_refresh", False)
        given = _vars(flags) if command == "build" else {}
        parse_settings(known_vars(PROJECT) | given)
        from quantlabels.runner import run_dbt  # dbt takes seconds to import

        if command == "build":
            text = json.dumps(given, ensure_ascii=False, default=str)
            run_dbt(["build", "--vars", text, *refresh], work)
        else:
            run_dbt(["docs", "generate", "--static"], work)
            print(f"Wrote {work / 'static_index.html'}, which opens without a server.")
            if flags["serve"]:
                run_dbt(["docs", "serve", "--port", str(flags["port"])], work)
    except (Refusal, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Interrupted. Each study's output is whole: the old one or the new.", file=sys.stderr)
        return 130
    return 0


def _score(folder: Path, file: str, page: Path, **options: Any) -> int:
    from quantlabels.report.page import write_tear_sheet

    if not page.absolute().parent.is_dir():  # before a look at the holdout is logged
        raise Refusal(f"--page: {page.parent} is not a folder. Create it, or choose another.")
    sheet = quantlabels.open(folder).tear_sheet(file, **options)
    shown = sheet["ic_summary"].set_index(["signal", "label"]).dropna(axis=1, how="all")
    print(shown.T.to_string())
    write_tear_sheet(sheet, page)
    print(f"Open {page}")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="quantlabels", description="Labels from option chains and firm panels."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('quantlabels')}")
    commands = parser.add_subparsers(dest="command", required=True)
    about = "Build, test and publish the labels. With no input, it runs on simulated data."
    build = commands.add_parser("build", help=about, description=about, allow_abbrev=False)
    build.add_argument("--config", type=Path, metavar="FILE", help="YAML vars; flags override it.")
    build.add_argument(
        "--full-refresh", action="store_true", help="Keep nothing of the last build."
    )
    for name, field in Settings.model_fields.items():
        is_text = name in VERBATIM or field.annotation in (str, Text | None)
        build.add_argument(
            _flag(name),
            type=str if is_text else _yaml,
            default=argparse.SUPPRESS,
            metavar="YAML" if isinstance(field.default, dict | list | tuple) else "VALUE",
            help=f"{field.description} Default: {field.default}."
            if field.default
            else field.description,
        )
    about = "Write the models' documentation and lineage graph, and serve it."
    docs = commands.add_parser("docs", help=about, description=about)
    docs.add_argument("--port", type=int, default=8080, help="The local port to serve on.")
    docs.add_argument("--no-serve", dest="serve", action="store_false", help="Only write the page.")
    about = "Score signals or predictions against a published study, and write a tear sheet."
    score = commands.add_parser("score", help=about, description=about)
    score.add_argument("folder", type=Path, help="The study, such as output/options.")
    score.add_argument("file", help="Signals, keyed by known_at (or timestamp) and symbol.")
    score.add_argument("--label", metavar="NAME", help="Score against this label alone.")
    score.add_argument("--holdout", action="store_true", help="Score the holdout. It is logged.")
    score.add_argument("--signal-timing", choices=["paired"], help="As the var of that name.")
    score.add_argument(
        "--page", type=Path, default=Path("tear_sheet.html"), help="Where to write it."
    )
    for command in (build, docs):
        command.add_argument(
            "--target-path",
            type=Path,
            default=Path(".quantlabels"),
            metavar="FOLDER",
            help="Where scratch files and logs go: .quantlabels.",
        )
    return parser


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _explain(argument: str) -> str:
    if not argument.startswith("-"):
        return f"{argument} follows no flag. Put a glob, or a value with spaces, in quotes."
    flags = map(_flag, ["config", "full_refresh", *Settings.model_fields])
    return f"{argument} is not a flag. {did_you_mean(argument, flags)}"


def _yaml(text: str | bytes) -> Any:
    try:
        return yaml.safe_load(text)
    except (yaml.YAMLError, ValueError) as error:
        raise argparse.ArgumentTypeError(f"not valid YAML: {error}") from None


def _vars(flags: dict[str, Any]) -> dict[str, Any]:
    path = flags.pop("config")
    try:
        config = _yaml(path.read_bytes()) if path else {}
    except (argparse.ArgumentTypeError, OSError) as error:
        raise Refusal(f"--config: cannot read {path}: {error}") from None
    if not isinstance(config, dict):
        raise Refusal(f"--config: {path} must hold one var a line, such as `chain: quotes/`.")
    return config | flags


if __name__ == "__main__":
    sys.exit(main())
