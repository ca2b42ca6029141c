"""Get pretrained encoders from Hugging Face, through spacy-transformers."""

from functools import lru_cache
from importlib.util import find_spec
from typing import Any

import torch
from thinc.api import get_torch_default_device

from ..nn.products import has_bfloat16


def require_extra() -> None:
    if find_spec("spacy_transformers") is None:
        raise ImportError("A transformer encoder needs an extra: pip install 'spacy-pasa[transformers]'")


def plain_tokenizer(serialized: str) -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_str(serialized)
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer


def load(name: str, **settings: Any) -> tuple[Any, Any]:
    """The pretrained tokenizer and model. `settings` override the model's config."""
    require_extra()
    from spacy_transformers.layers.transformer_model import huggingface_from_pretrained
    from transformers.utils import logging

    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()  # or it lists every tensor that we leave unused
    try:
        loaded = huggingface_from_pretrained(name, {}, settings)
    except (OSError, ValueError) as error:
        raise OSError(
            f"Cannot load the encoder {name!r}. Check its name, and that huggingface.co is in reach "
            "or the cache at HF_HOME holds it."
        ) from error
    finally:
        logging.set_verbosity(verbosity)
    if not loaded.tokenizer.is_fast:
        raise ValueError(f"The tokenizer of {name!r} gives no offsets. Choose a model with a fast tokenizer.")
    return loaded.tokenizer, loaded.transformer.float()


@lru_cache(maxsize=1)
def frozen_encoder(name: str, layers: int | None) -> tuple[Any, Any]:
    """The tokenizer and the first layers of a model, loaded once for all the components that adapt it."""
    tokenizer, model = load(name, **({} if layers is None else {"num_hidden_layers": layers}))
    model.set_attn_implementation("eager")  # on short windows the fused kernel's gradient is the slower
    model = model.to(torch.bfloat16 if has_bfloat16(get_torch_default_device().type) else torch.float32)
    return plain_tokenizer(tokenizer.backend_tokenizer.to_str()), model
