"""The steps of conjugate gradients on every column of a panel, each in one pass over the rows.

`inverse` has the preconditioner's entry for each row. A factor or a sum has one for each column.
"""

from firth.engines.arrays import Array
from firth.kernels.jit import kernel
from firth.kernels.products import PANEL


@kernel
def turn(step: Array, residual: Array, inverse: Array, ratio: Array) -> None:
    for row in range(len(step)):
        for column in range(PANEL):
            scaled = residual[row, column] * inverse[row]
            step[row, column] = step[row, column] * ratio[column] + scaled


@kernel
def add_ridge(step: Array, image: Array, ridge: Array, curvature: Array) -> None:
    """image += ridge * step, and curvature += step . image."""
    for row in range(len(step)):
        for column in range(PANEL):
            image[row, column] += ridge[column] * step[row, column]
            curvature[column] += step[row, column] * image[row, column]


@kernel
def advance(
    x: Array, residual: Array, step: Array, image: Array, inverse: Array, length: Array, size: Array
) -> None:
    """Move along the step, and add the residual's scaled squares to `size`."""
    for row in range(len(step)):
        for column in range(PANEL):
            x[row, column] += length[column] * step[row, column]
        for column in range(PANEL):
            left = residual[row, column] - length[column] * image[row, column]
            residual[row, column] = left
            size[column] += left * inverse[row] * left
