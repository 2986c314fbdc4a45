"""Times the words of a spoken sentence by aligning Whisper's cross-attention with gridwalk.

    sudo apt-get install espeak-ng
    pip install scipy torch transformers
    python word_timings.py "Any English that takes under thirty seconds to say."

espeak-ng speaks the sentence, and the first run downloads openai/whisper-tiny from huggingface.co.
Each word's end is printed beside the one from the transformers library's own token timestamps.
The costs are built as that library builds them, so in both the first token ends at time 0.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import gridwalk
import numpy as np
import torch
from numpy.typing import NDArray
from scipy import ndimage, signal
from scipy.io import wavfile
from transformers import WhisperForConditionalGeneration as Whisper
from transformers import WhisperProcessor

MODEL = "openai/whisper-tiny"
SENTENCE = "Hello, how are you today? I would like a cup of coffee, please."
SAMPLE_RATE = 16_000
FRAME_SECONDS = 0.02
PROMPT_TOKENS = 4  # Start of transcript, language, task, no timestamps.

Floats = NDArray[np.floating[Any]]


def speak(sentence: str) -> Floats:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "speech.wav")
        command = ["espeak-ng", "-v", "en-us", "-s", "140", "-w", str(path), "--", sentence]
        subprocess.run(command, check=True)
        rate, samples = wavfile.read(path)
    return np.asarray(signal.resample_poly(samples / 2**15, SAMPLE_RATE, rate), dtype=np.float32)


def attention_costs(
    model: Whisper, features: torch.Tensor, tokens: torch.Tensor, frames: int
) -> Floats:
    """A row for each token of text and a column for each frame; low where the model listens."""
    with torch.no_grad():
        layers = model(features, decoder_input_ids=tokens, output_attentions=True).cross_attentions
    heads = model.generation_config.to_dict()["alignment_heads"]
    weights = np.stack([layers[layer][0, head, PROMPT_TOKENS:, :frames] for layer, head in heads])
    # Some frames draw attention from every token, so only a token's share of a frame tells.
    weights = (weights - weights.mean(axis=1, keepdims=True)) / weights.std(axis=1, keepdims=True)
    width = model.config.median_filter_width
    smooth = ndimage.median_filter(weights, size=(1, 1, width), mode="mirror")
    return np.asarray(-smooth.mean(axis=0))


def token_ends(costs: Floats) -> Floats:
    """A token's row attends to the sound that follows it, so it ends where its row begins."""
    route = gridwalk.solve(costs, "dtw").route
    assert route is not None
    _, entries = np.unique(route[:, 0], return_index=True)
    return np.asarray(route[entries, 1] * FRAME_SECONDS)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sentence", nargs="?", default=SENTENCE)
    speech = speak(parser.parse_args().sentence)
    if not speech.any() or len(speech) > 30 * SAMPLE_RATE:
        parser.error("the sentence must make a sound, for no longer than Whisper's 30 seconds")

    processor = WhisperProcessor.from_pretrained(MODEL)
    # The fused attention kernels do not return their weights.
    model = Whisper.from_pretrained(MODEL, attn_implementation="eager")
    heard = processor(
        speech, sampling_rate=SAMPLE_RATE, return_tensors="pt", return_attention_mask=True
    )
    transcript = model.generate(
        **heard, language="en", return_token_timestamps=True, return_dict_in_generate=True
    )
    tokens = transcript["sequences"][:, :-1]  # The last one marks the end of the text.
    frames = int(heard.attention_mask.sum()) // 2  # The encoder halves the spectrogram's rate.
    ours = token_ends(attention_costs(model, heard.input_features, tokens, frames))
    theirs = transcript["token_timestamps"][0, PROMPT_TOKENS:-1].numpy()

    pieces = processor.tokenizer.batch_decode(
        tokens[0, PROMPT_TOKENS:, None], clean_up_tokenization_spaces=False
    )
    breaks = [k for k, piece in enumerate(pieces) if k and piece.startswith(" ")]
    print(f"{'word':<16}{'start':>6}{'end':>7}{'transformers':>14}")
    for first, after in zip([0, *breaks], [*breaks, len(pieces)], strict=True):
        word = "".join(pieces[first:after]).strip()
        start = ours[first - 1] if first else 0.0
        print(f"{word:<16}{start:6.2f}{ours[after - 1]:7.2f}{theirs[after - 1]:14.2f}")
    gaps = np.abs(ours - theirs)
    same = np.count_nonzero(gaps < FRAME_SECONDS / 2)
    print(
        f"{same} of {len(gaps)} tokens end on the same frame; the widest gap is {gaps.max():.2f} s"
    )


if __name__ == "__main__":
    main()
