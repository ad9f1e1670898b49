# Run as `make -C hardware TARGET`. Needs OpenSCAD; the images need WireViz, Graphviz and xvfb-run too.
PARTS := base floor clip column spindle-28byj-48 spindle-n20 n20-mount hub head switch-mount \
	arm-foot arm flat-head mast-foot mast-arm
VIEWS := tower camera-tower mast-tower section
DIAGRAMS := $(basename $(notdir $(wildcard diagrams/*.yml)))
SCAD := $(wildcard parts/*.scad)

.PHONY: parts check images
.DELETE_ON_ERROR:

parts: $(PARTS:%=build/%.stl)  ## the files to print

check: build/fits.stl parts  ## each is one solid that fits the bed, and they all fit together
	python3 ../tests/hardware/solids.py parts/fits.scad build/fits.stl $(PARTS:%=build/%.stl)

images: $(VIEWS:%=images/%.png) $(DIAGRAMS:%=images/%.png)

build/fits.stl: $(SCAD)
	@mkdir -p build
	openscad --hardwarnings -o $@ parts/fits.scad

build/%.stl: $(SCAD)
	@mkdir -p build
	openscad --hardwarnings -q -D 'part="$*"' -o $@ parts/tower.scad

images/%.png: diagrams/%.yml
	wireviz -f p -o images $<

images/%.png: $(SCAD)
	xvfb-run -a openscad -q -D 'part="$*"' --imgsize 600,720 --viewall --autocenter \
		--camera 0,0,0,68,0,25,500 --colorscheme Tomorrow -o $@ parts/tower.scad
