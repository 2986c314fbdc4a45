"""The script gridwalk-subtitles, which begins in `command`."""
