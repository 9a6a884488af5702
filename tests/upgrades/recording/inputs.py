"""What is sent in a fictional storm: drawn pictures, tables and reports."""

import csv
import json

TOWNS = {
    "Venice": (27.0998, -82.4543),
    "Sarasota": (27.3364, -82.5307),
    "Englewood": (26.9620, -82.3526),
    "Arcadia": (27.2159, -81.8584),
    "Bradenton": (27.4989, -82.5748),
    "Punta Gorda": (26.9298, -82.0454),
    "Wauchula": (27.5473, -81.8115),
    "Sebring": (27.4956, -81.4409),
}
# Its scene, town, time and label, and how many there are.
LABELLED = {
    "flood": ("flood", "Venice", "06:20", "flooding", 4),
    "wreck": ("wreck", "Sarasota", "09:00", "building-damage;power-damage", 3),
    "tide": ("fish_kill", "Englewood", "12:00", "red-tide", 4),
}
SCENES = {
    **{f"{name}-{number}": scene for name, (scene, *_, count) in LABELLED.items() for number in range(1, count + 1)},
    **{name: name for name in ("calm", "fire", "washout", "relief", "stranded")},
    "lines": "downed_lines",
    "tree": "fallen_tree",
    "drill": "fire",
    "late": "fallen_tree",
    "unseen": "fish_kill",
}
# Its words, town and first time, and how many people say so, a few minutes apart.
CROWDS = {
    "water": ("The street is flooded up to the doors", "Venice", "06:00", 7),
    "gas": ("Strong smell of gas by the depot", "Arcadia", "16:00", 12),
    "trees": ("Trees are down across the lane", "Wauchula", "10:00", 5),
    "slow-clock": ("Trees are down across the lane", "Wauchula", "22:00", 4),
}
LATE_CROWDS = {
    "roofs": ("Roofs were torn off the packing sheds", "Sebring", "18:00", 6),
    "poles": ("Power lines are down along the avenue", "Bradenton", "19:00", 6),
}

TEXTS = {
    "sitrep-1.txt": """Storm Odalys: situation report 1
Issued 6 October 2025, 10:00

Flooding was reported in Venice. Homes were destroyed in Sarasota. A landslide was reported in Arcadia.

Three people have died and 410 people were injured.
""",
    "bulletin.html": """<!doctype html><meta charset="utf-8"><title>Coastal bulletin</title><h1>Coastal bulletin</h1>
<p>Issued 6 October 2025, 14:00</p><p>Red tide was reported in Englewood.</p>
<p>A building is on fire at Heron Quay. The road was washed out in Gladiolus Flats.</p>""",
    "warning.cap": """<?xml version="1.0" encoding="UTF-8"?>
<alert xmlns="urn:oasis:names:tc:emergency:cap:1.2"><identifier>odalys-1</identifier><sender>eoc@example.org</sender>
<sent>2025-10-06T05:00:00-04:00</sent><status>Actual</status><msgType>Alert</msgType><scope>Public</scope>
<info><category>Met</category><event>Flood</event><urgency>Immediate</urgency><severity>Severe</severity>
<certainty>Observed</certainty><expires>2025-10-07T05:00:00-04:00</expires><senderName>Gulf EOC</senderName>
<headline>Flood warning</headline><description>The river is over its banks.</description>
<area><areaDesc>Venice</areaDesc><circle>27.1,-82.45 5</circle></area></info></alert>""",
    "sitrep-4.txt": "Situation report 4\nIssued 6 October 2025, 19:00\n\nStreets are still flooded in Venice.\n",
    "sitrep-5.txt": "Situation report 5\nIssued 6 October 2025, 20:00\n\nTwelve people are missing after the storm.\n",
    "sitrep-6.md": "# Situation report 6\n\nIssued 6 October 2025, 21:00\n\nTrees are down in Punta Gorda.\n",
    "places.csv": """name,lat,lon,other_names,kind,radius_km
Heron Quay,27.4105,-82.6590,the old ferry slip,landmark,0.3
Tarpon Camp,27.2500,-82.2000,,landmark,0.3
"Punta Gorda, FL",,,Fat Point,,
""",
    "zones.geojson": json.dumps(
        {
            "type": "Feature",
            "properties": {"name": "Gladiolus Flats", "kind": "neighbourhood"},
            "geometry": {
                "type": "Polygon",
                "coordinates": [[[-82.12, 27.3], [-82.08, 27.3], [-82.08, 27.34], [-82.12, 27.34], [-82.12, 27.3]]],
            },
        }
    ),
    # A made-up village, in the layout of a GeoNames country file.
    "US.txt": "99000001\tOsprey Bend\tOsprey Bend\t\t27.62\t-81.21\tP\tPPL\tUS\t\tFL\t055\t\t\t320\t\t12\t"
    "America/New_York\t2025-01-01\n",
}
TEXTS["update.cap"] = (
    TEXTS["warning.cap"]
    .replace("odalys-1", "odalys-2")
    .replace("T05:00", "T07:00")
    .replace("<msgType>Alert", "<msgType>Update")
    .replace("</scope>", "</scope><references>eoc@example.org,odalys-1,2025-10-06T05:00:00-04:00</references>")
)

# Run by the release, whose libraries and drawing code these are.
DRAWING = """
import av, docx, os
from fpdf import FPDF
from PIL import Image, ImageDraw, ImageFont
from madis.demo.scenes import draw_scene

os.chdir(FOLDER)
for name, scene in SCENES.items():
    picture, exif = draw_scene(scene, f"odalys {name}").resize((288, 216), Image.Resampling.LANCZOS), Image.Exif()
    if name == "tree":
        exif.get_ifd(0x8769).update({0x9003: "2025:10:06 13:30:00", 0x9011: "-04:00"})
        exif.get_ifd(0x8825).update({1: "N", 2: (26.0, 55.0, 48.0), 3: "W", 4: (82.0, 2.0, 42.0)})
    picture.save(f"{name}.jpg", quality=70, optimize=True, exif=exif)
Image.open("flood-1.jpg").resize((240, 180)).save("forwarded.jpg", quality=55)
open("cut-short.jpg", "wb").write(open("calm.jpg", "rb").read()[:1200])

for name in ("clip", "late-clip"):
    with av.open(f"{name}.mp4", "w") as clip:
        stream = clip.add_stream("libx264", 1, width=192, height=144)
        clip.mux(stream.encode(av.VideoFrame.from_image(draw_scene("flood", name).resize((192, 144)))))
        clip.mux(stream.encode())

pdf = FPDF()
pdf.add_page()
pdf.set_font("Helvetica", size=11)
pdf.multi_cell(0, 8, "Situation report 2\\n\\nIssued 6 October 2025, 12:00\\n\\n"
    "A wildfire is burning in Sebring. Four people have died.")
pdf.output("sitrep-2.pdf")

document = docx.Document()
for text in ("Sitaution report 3", "Issued 6 October 2024, 15:00", "Power lines are down in Fat Point."):
    document.add_paragraph(text)
document.save("sitrep-3.docx")

pages = []
for text in ("The clinic is open.", "The ferry is not running.", "The school is shut.", "The causeway is closed."):
    pages.append(Image.new("1", (640, 320), 1))
    ImageDraw.Draw(pages[-1]).text((40, 140), text, 0, ImageFont.load_default(32))
pages[0].save("scan.pdf", save_all=True, append_images=pages[1:], resolution=300)
"""


def write_inputs(release, folder):
    release.shell(f"FOLDER, SCENES = {str(folder)!r}, {SCENES!r}\n{DRAWING}")
    for name, text in TEXTS.items():
        (folder / name).write_text(text)
    pictures = [
        {"ref": f"{name}-{number}", "file": f"{name}-{number}.jpg", "subject": label, **spot(town, time, number)}
        | {"author": "Survey team", "severity": "high", "Grid square": f"K{number}", "Équipe": "Bleue"}
        for name, (_, town, time, label, count) in LABELLED.items()
        for number in range(1, count + 1)
    ]
    background = [
        {"ref": f"round-{hour}", "caption": "Nothing to add", "author": f"Warden {hour}", **spot(town, f"{hour:02}:45")}
        for hour, town in zip(range(7, 15), TOWNS, strict=True)
    ]
    write_table(folder / "survey.csv", pictures)
    write_table(folder / "calls.csv", [*background, *(row for name in CROWDS for row in crowd(name))])


def crowd(name):
    words, town, time, count = (CROWDS | LATE_CROWDS)[name]
    return [
        {"ref": f"{name}-{number}", "caption": words, "author": f"Caller {name} {number}", **spot(town, time, number)}
        for number in range(1, count + 1)
    ]


def spot(town, time, step=0):
    """Each step is a few doors along, and two minutes later."""
    (lat, lon), (hour, minute) = TOWNS[town], time.split(":")
    return {
        "lat": round(lat + 0.0003 * step, 5),
        "lon": round(lon + 0.0002 * (step % 3), 5),
        "taken_at": f"2025-10-06T{hour}:{int(minute) + 2 * step:02}:00-04:00",
    }


def write_table(path, rows):
    with path.open("w", newline="", encoding="utf-8") as stream:
        table = csv.DictWriter(stream, list(rows[0]))
        table.writeheader()
        table.writerows(rows)
