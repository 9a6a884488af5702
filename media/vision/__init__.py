"""The paper's visual features, and the perceptual hash. No Django here."""
