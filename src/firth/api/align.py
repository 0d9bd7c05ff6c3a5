"""Rotate one model's vectors onto another's."""

from collections.abc import Iterable

from firth.api.load import as_model
from firth.models.aligning import aligned
from firth.models.base import Model
from firth.settings import PathLike


def align(
    model: Model | PathLike, target: Model | PathLike, *, words: Iterable[str] | None = None
) -> Model:
    """Rotate one model's vectors onto another's, by orthogonal Procrustes.

    No cosine within the model changes.

    Args:
        model: The model to rotate, or its path.
        target: The model to rotate it onto, or its path.
        words: Fit the rotation to these words, and not to all that both models have.

    Returns:
        The rotated model. An SVD model of the target's dimension stays one; any other keeps only
        its words and vectors.

    Example:
        >>> turned = firth.align(firth.train("corpus.txt", dim=10, window=2), "model")
    """
    return aligned(as_model(model, "align"), as_model(target, "align"), words)
