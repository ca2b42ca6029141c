"""Write analysed Docs in the command's formats."""
