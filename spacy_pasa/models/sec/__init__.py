"""The architectures of `tlink_classifier`: the SEC model over the small encoder, or over BERT."""
