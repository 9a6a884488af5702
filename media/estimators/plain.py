"""Models as plain data. What a model has learned is numbers and words in JSON: never a pickle, never code."""

from typing import Annotated

import numpy as np
from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator

Array = Annotated[np.ndarray, PlainValidator(np.asarray), PlainSerializer(np.ndarray.tolist)]


UNFITTED = np.empty(0)


class Plain(BaseModel):
    """As in scikit-learn, settings go to the constructor, and what `fit` learns ends in an underscore."""

    model_config = ConfigDict(extra="forbid")
