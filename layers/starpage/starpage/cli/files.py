from starpage.pipeline.files import STDIN, display_name, read_file, read_source_files, report_stems, write_file

__all__ = ["STDIN", "display_name", "read_file", "read_source_files", "report_stems", "write_file"]
