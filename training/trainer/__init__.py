"""Trains Insula's extractor, from labelled data to an ONNX file."""
