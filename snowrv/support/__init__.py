"""What every layer uses: files, documents, progress, and where the material is."""
