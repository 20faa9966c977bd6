# Builds model.so in a new folder where Verilator has just run. hgum sets LEVEL to O0 or O2, and RIG unless the
# design is a kernel. The folder above keeps what all models share, and ccache, if there is one, keeps the rest.

# Verilator refuses a folder with a space in its path, but every path here is relative.
CURDIR := .
CPPFLAGS :=
LDLIBS :=
include Vmodel.mk

CCACHE := $(shell command -v ccache)
# The first two let it take precompiled headers. The others, files that are new: no one else writes here.
export CCACHE_SLOPPINESS := pch_defines,time_macros,include_file_mtime,include_file_ctime

# hgum loads the model, so the system's compiler builds it, whichever one Verilator was configured with.
FLAGS := -fPIC -fvisibility=hidden -pipe -w
COMPILE := c++ -std=gnu++17 $(FLAGS) $(filter-out -MMD,$(CPPFLAGS))

# Named by all that goes into it, since a package's files keep their old dates.
SHARED := ../runtime-$(firstword $(shell { c++ --version; uname -m; echo $(COMPILE) $(VK_GLOBAL_OBJS); \
	cat hgum_model.mk hgum_verilated.h $(VERILATOR_ROOT)/include/verilated*; } | cksum))

model.so: $(SHARED)/runtime.o fast.o slow.o $(if $(RIG),hgum_recode.o)
	c++ -shared -o $@ $^ $(LDLIBS)
	touch $(SHARED)

# Each group of files is one unit, so that the headers are read once.
unit = printf '\#include "%s.cpp"\n' $(1) >$(2).cpp

# -O1 with -ftree-vectorize builds sooner, but gcc 12 then takes some wide signals for aligned that are not.
fast.o: $(SHARED)/$(LEVEL).h.gch
	$(call unit,$(VM_CLASSES_FAST),fast)
	$(CCACHE) $(COMPILE) -$(LEVEL) -include $(basename $<) -c fast.cpp

slow.o: $(SHARED)/O0.h.gch
	$(call unit,$(VM_CLASSES_SLOW) $(VM_SUPPORT_FAST) $(VM_SUPPORT_SLOW) hgum_model,slow)
	$(CCACHE) $(COMPILE) -O0 -include $(basename $<) $(if $(RIG),-DHGUM_RIG) -c slow.cpp

hgum_recode.o:
	$(CCACHE) cc -std=c11 $(FLAGS) $(if $(filter O2,$(LEVEL)),-Og) -Idesign0 -c hgum_recode.c

# Other runs may be at work on these too, so each appears by a rename.
$(SHARED)/runtime.o: | $(SHARED)
	$(call unit,$(basename $(VK_GLOBAL_OBJS)),runtime)
	$(CCACHE) $(COMPILE) -O1 -include hgum_verilated.h -c runtime.cpp
	mv runtime.o $@

# Clang looks for the header again where it was compiled, so that must be its lasting place.
$(SHARED)/%.h.gch: | $(SHARED)
	cp hgum_verilated.h $*.h
	-mv -n $*.h $(SHARED)
	here=$$PWD && cd $(SHARED) && $(COMPILE) -$* -x c++-header $*.h -o "$$here/$*.h.gch"
	mv $*.h.gch $@

$(SHARED):
	-find .. -maxdepth 1 -name 'runtime-*' -mtime +30 -exec rm -r {} +
	mkdir -p $@
