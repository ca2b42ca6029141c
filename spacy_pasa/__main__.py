"""`python -m spacy_pasa` is `spacy-pasa`."""

from .cli import main

if __name__ == "__main__":
    main()
