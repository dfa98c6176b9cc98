"""Read a workbook, a CSV file or plain text as rows of cells, however it was saved."""
