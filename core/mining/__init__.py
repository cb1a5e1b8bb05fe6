"""Rule mining with the output of AMIE+ (Galárraga, Teflioudi, Hose and Suchanek, 2015)."""

from core.mining.miner import MiningResult, mine
from core.mining.settings import MiningSettings

__all__ = ["MiningResult", "MiningSettings", "mine"]
