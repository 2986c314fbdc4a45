"""Runs the speech model on the recording, or takes its output from an earlier run."""

import hashlib
import io
import json
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray
from tqdm import tqdm

from .._core import Error
from .._extras import needing
from .files import replace_whole
from .spelling import Vocabulary

CHUNK_SECONDS = 20  # The model runs on one chunk of the recording at a time.
CONTEXT_SECONDS = 2  # It also hears this much before and after each chunk.


@dataclass(frozen=True)
class Heard:
    log_probs: NDArray[np.float32]
    frame_seconds: float
    duration: float
    vocabulary: Vocabulary


class Listener:
    """Checks all that it can, and finds the vocabulary, before `listen` loads the model."""

    def __init__(self, recording: Path, model: str, store: Path | None = None) -> None:
        self._model, self._store = model, store
        with _reading(recording):
            if soundfile.info(recording).duration < 0.1:
                raise Error(f"{recording} is too short to hold a word")
        self._origin = (
            {"recording": _digest([recording]), "model": _identity(model)} if store else {}
        )
        self._heard = _load(store, self._origin) if store and store.exists() else None
        if self._heard:
            self.vocabulary = self._heard.vocabulary
            return
        self.vocabulary = _vocabulary_of(_pretrained("AutoTokenizer", model), model)
        self._extractor = _pretrained("AutoFeatureExtractor", model)
        self._samples = _samples_of(recording, self._extractor.sampling_rate)

    def listen(self) -> Heard:
        if self._heard:
            return self._heard
        with needing("subtitles", "this command"):
            import torch
        network = _pretrained("AutoModelForCTC", self._model).float().eval()
        rate = self._extractor.sampling_rate

        def hear(samples: NDArray[np.float32]) -> Any:
            inputs = self._extractor(samples, sampling_rate=rate, return_tensors="pt")
            with torch.inference_mode():
                return network(**inputs).logits[0].log_softmax(-1).numpy()

        # Models differ in frame rate, so measure it from the frames that four more seconds add.
        short, long = (len(hear(np.zeros(seconds * rate, np.float32))) for seconds in (1, 5))
        hop = round(4 * rate / (long - short))
        chunk, context = CHUNK_SECONDS * rate // hop, CONTEXT_SECONDS * rate // hop
        parts = []
        for first in tqdm(range(0, len(self._samples) // hop, chunk), "listening", disable=None):
            lead = min(first, context)
            frames = hear(self._samples[(first - lead) * hop : (first + chunk + context) * hop])
            parts.append(frames[lead : lead + chunk])
        heard = Heard(np.concatenate(parts), hop / rate, len(self._samples) / rate, self.vocabulary)
        if self._store:
            _save(self._store, heard, self._origin)
        return heard


@contextmanager
def _reading(recording: Path) -> Iterator[None]:
    try:
        yield
    except soundfile.LibsndfileError as error:
        raise Error(
            f"{recording} cannot be read as WAV, FLAC, MP3 or Ogg: {error.error_string}"
        ) from None


def _samples_of(recording: Path, rate: int) -> NDArray[np.float32]:
    with _reading(recording), soundfile.SoundFile(recording) as sound:
        stream = soxr.ResampleStream(sound.samplerate, rate, 1)
        parts = []
        while len(block := sound.read(1 << 20, "float32", always_2d=True)):
            parts.append(stream.resample_chunk(block.mean(axis=1)))
        parts.append(stream.resample_chunk(np.zeros(0, np.float32), last=True))
    samples: NDArray[np.float32] = np.concatenate(parts)
    if len(samples) < rate // 10 or not np.isfinite(samples).all():
        raise Error(f"{recording} is damaged: its samples are missing, or are not all numbers")
    return samples


def _pretrained(kind: str, model: str) -> Any:
    with needing("subtitles", "this command"):
        import transformers
    transformers.logging.set_verbosity_error()
    try:
        return getattr(transformers, kind).from_pretrained(model, trust_remote_code=False)
    except (OSError, ValueError) as error:
        raise Error(
            f"{model} cannot be loaded as a CTC model: {str(error).splitlines()[0]}"
        ) from None


def _vocabulary_of(tokenizer: Any, model: str) -> Vocabulary:
    tokens = tokenizer.get_vocab()
    characters = {token: index for token, index in tokens.items() if len(token) == 1}
    if tokenizer.pad_token_id is None or 2 * len(characters) < len(tokens):
        raise Error(f"{model} is not a CTC model with a vocabulary of characters")
    separator = tokens.get(getattr(tokenizer, "word_delimiter_token", None) or " ")
    return Vocabulary(characters, tokenizer.pad_token_id, separator)


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                digest.update(block)
    return digest.hexdigest()


def _identity(model: str) -> str:
    """A folder is known by its model's files, wherever it lies."""
    if not Path(model).is_dir():
        return model
    patterns = "*.safetensors", "*.bin", "*config.json", "vocab.json"
    return _digest(sorted(path for pattern in patterns for path in Path(model).glob(pattern)))


def _save(store: Path, heard: Heard, origin: dict[str, str]) -> None:
    facts = {
        "version": 1,
        **origin,
        "frame_seconds": heard.frame_seconds,
        "duration": heard.duration,
        "vocabulary": asdict(heard.vocabulary),
    }
    content = io.BytesIO()
    np.savez(content, log_probs=heard.log_probs, facts=json.dumps(facts))
    replace_whole(store, content.getvalue())


def _load(store: Path, origin: dict[str, str]) -> Heard:
    try:
        with np.load(store) as arrays:
            facts = json.loads(str(arrays["facts"]))
            vocabulary = Vocabulary(**facts["vocabulary"])
            heard = Heard(
                arrays["log_probs"], facts["frame_seconds"], facts["duration"], vocabulary
            )
    except (EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile):
        raise Error(f"{store} exists, and is not a file that --emissions wrote") from None
    for name, own in origin.items():
        if facts.get(name) != own:
            raise Error(f"{store} was made from another {name}; delete it, or name another file")
    return heard
