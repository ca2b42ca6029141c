"""Read users' files as a stream of texts. Nothing here imports spaCy until a DocBin or KNP file needs it."""
