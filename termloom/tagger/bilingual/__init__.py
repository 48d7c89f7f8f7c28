"""Bilingual terms: baits in the source language catch their translations (Krstev et al. 2018)."""
