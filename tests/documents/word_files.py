"""Packs WordprocessingML into a .docx."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{''.join(content)}</w:p>"


def zipped(files):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as package:
        for name, content in files.items():
            package.writestr(name, content)
    return file.getvalue()


def docx(body, prolog="", **parts):
    def links(targets):
        listed = "".join(f'<Relationship Type="urn:x/{kind}" Target="{path}"/>' for kind, path in targets.items())
        return f"<Relationships>{listed}</Relationships>"

    return zipped(
        {
            "_rels/.rels": links({"officeDocument": "word/document.xml"}),
            "word/_rels/document.xml.rels": links({name: f"{name}.xml" for name in parts}),
            "word/document.xml": f"{prolog}<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
            **{f"word/{name}.xml": f"<w:{name} {NAMESPACES}>{xml}</w:{name}>" for name, xml in parts.items()},
        }
    )
