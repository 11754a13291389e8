import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, Phase, settings

import quantlabels
from commands import dbt
from harness import Project
from quantlabels.simulate import write_market
from quantlabels.simulate.market import Market
from quantlabels.simulate.panel import simulate_panel
from scenes import FIRMS

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=HealthCheck,
    phases=[Phase.explicit, Phase.generate],  # shrinking whole builds takes minutes
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The longest tests go early, or one worker would finish them while the others wait."""
    items.sort(key=lambda it: it.path.stem != "test_rebuild")


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    return Project(tmp_path_factory)


@pytest.fixture
def parsed(project, monkeypatch):
    """A command that gives a chain starts from the project's parse, as a second build does."""
    project.nodes("chain")
    parse = project.shared / "compiled-chain/target/partial_parse.msgpack"
    monkeypatch.setenv("DBT_PARTIAL_PARSE_FILE_PATH", str(parse))


@pytest.fixture(scope="session")
def market(tmp_path_factory):
    """The vars of a simulated year: eleven names, each with a different planted event."""
    folder = tmp_path_factory.mktemp("market")
    shape = Market(11, "2020-03-02", "2021-03-31", event_share=1, gap_share=0.004, width=1.3)
    write_market(folder, shape)
    return {"chain": folder / "chain", "bars": folder / "bars.parquet"}


@pytest.fixture
def frames(market):
    return pd.read_parquet(market["chain"]), pd.read_parquet(market["bars"])


@pytest.fixture
def save(tmp_path):
    """Write frames as Parquet, and return the vars that read them."""

    def write(**frames):
        for name, frame in frames.items():
            frame.to_parquet(tmp_path / f"{name}.parquet", index=False)
        return {name: tmp_path / f"{name}.parquet" for name in frames}

    return write


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """A folder in which the real `dbt build` has run on the demo."""
    work = tmp_path_factory.mktemp("demo")
    done = dbt(work, "build", output=work / "output/demo")
    assert done.returncode == 0, done.stdout
    (work / "printed.txt").write_text(done.stdout)
    return work


@pytest.fixture(scope="module")
def frame():
    """A simulated panel, on business month ends."""
    frame = simulate_panel(np.random.default_rng(3), firms=120, characteristics=1, months=72)
    return frame.assign(timestamp=frame["timestamp"].map(pd.offsets.BMonthEnd().rollback))


@pytest.fixture
def publish(project, save, tmp_path):
    def build(name="firms", frames=None, **given):
        project.build(**save(**frames), **given).publish(tmp_path / "output")
        return quantlabels.open(tmp_path / "output" / name)

    return build


@pytest.fixture
def study(publish, frame):
    return publish(frames={"firms": frame}, **FIRMS)


@pytest.fixture
def build(project, save):
    def run(chain, bars=None, **given):
        return project.build(
            **save(chain=chain, **({} if bars is None else {"bars": bars})), **given
        )

    return run
