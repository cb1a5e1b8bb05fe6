"""When an expected value casts doubt on the recorded one. Review and inference must agree."""

import numpy as np
from numpy.typing import NDArray

# Else every holder of a rare value would be doubted, since the usual one is always likely.
_TIMES_THE_USUAL_ODDS = 30


def makes_others_doubtful(chance: NDArray, base_rate: NDArray) -> NDArray[np.bool_]:
    return chance * (1 - base_rate) >= _TIMES_THE_USUAL_ODDS * base_rate * (1 - chance)
