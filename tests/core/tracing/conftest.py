import pytest

from core.base.progress import Progress
from core.tracing.model import TrainingSettings
from core.tracing.training import train
from tests.core.tracing.simulation import simulated_log


@pytest.fixture(scope="session")
def class_log():
    return simulated_log()


@pytest.fixture(scope="session")
def class_model(class_log):
    return train(class_log, TrainingSettings(epochs=2), Progress())
