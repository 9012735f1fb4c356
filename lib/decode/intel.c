// SPDX-License-Identifier: LGPL-2.1-or-later
/* Intel's models, and what their status, address and MISC registers have in common. */
#include <stdio.h>

#include "decode/intel.h"

const struct pk_rule pk_intel_memory_bits[] = {
	FLAG(16, CHANNEL, "bad address parity"),
	FLAG(17, CPU, "bad parity in write data from the home agent"),
	FLAG(18, CPU, "bad parity in a write's byte enables"),
	FLAG(19, DRAM, "the patrol scrubber repaired bad data"),
	FLAG(20, DRAM, "the patrol scrubber found data beyond repair"),
	FLAG(21, DRAM, "bad data was repaired while copying to a spare rank"),
	FLAG(22, DRAM, "data was beyond repair while copying to a spare rank"),
	FLAG(23, DRAM, "ECC error on a read"),
	FLAG(24, CPU, "bad parity in the controller's write buffer"),
	FLAG(25, CHANNEL, "bad parity on the DRAM address or command lines"),
	FLAG(26, CHANNEL, "bad address parity that could not be retried"),
	{},
};

const struct pk_unit pk_intel_home_agent = { "HA", "home agent" };
const struct pk_unit pk_intel_last_cache = { "LLC", "last-level cache" };
const struct pk_unit pk_intel_io = { "IIO", "I/O hub" };

static const struct pk_unit core_units[] = {
	{ "IFU", "instruction fetch unit", true },
	{ "DCU", "data cache unit", true },
	{ "DTLB", "data TLB", true },
	{ "MLC", "mid-level cache", true },
};

static const struct model {
	const char *name;
	/* Of family 6. */
	uint8_t numbers[7];
	/* Whether banks 0 to 3 are core_units. */
	bool core_banks;
	enum pk_misc_layout misc;
	const struct pk_banks *banks;
	const struct pk_unit *(*unit_by_code)(const struct pk_finding *finding);
} models[] = {
	{ "Intel Core 2", { 0x0f, 0x16, 0x17, 0x1d }, .unit_by_code = pk_intel_core2_unit },
	{ "Intel Nehalem", { 0x1a, 0x1e, 0x1f }, false, MISC_NEHALEM, NULL, pk_intel_nehalem_unit },
	{ "Intel Westmere", { 0x25, 0x2c }, false, MISC_NEHALEM, NULL, pk_intel_nehalem_unit },
	{ "Intel Nehalem-EX or Westmere-EX", { 0x2e, 0x2f } },
	{ "Intel Sandy Bridge-EP", { 0x2d }, true, MISC_SANDY_BRIDGE, pk_sandy_bridge_banks },
	{ "Intel Ivy Bridge-EP", { 0x3e }, true, MISC_SANDY_BRIDGE, pk_ivy_bridge_banks },
	{ "Intel Haswell-EP", { 0x3f }, true, MISC_SANDY_BRIDGE, pk_haswell_banks },
	{ "Intel Broadwell-EP", { 0x4f }, true, MISC_SANDY_BRIDGE, pk_haswell_banks },
	{ "Intel Broadwell-DE", { 0x56 }, true, MISC_SANDY_BRIDGE, pk_broadwell_d_banks },
	{ "Intel Xeon Phi", { 0x57, 0x85 }, false, MISC_NONE, pk_knights_banks },
	{ "Intel Denverton", { 0x5f }, false, MISC_NONE, pk_denverton_banks },
	{ "Intel Skylake-SP or Cascade Lake", { 0x55 }, true, MISC_NONE, pk_skylake_banks },
	{ "Intel Ice Lake-SP", { 0x6a, 0x6c }, true, MISC_ICE_LAKE, pk_ice_lake_banks },
	{ "Intel Snow Ridge", { 0x86 }, false, MISC_ICE_LAKE, pk_ice_lake_banks },
	{ "Intel Sapphire Rapids", { 0x8f }, true, MISC_SAPPHIRE_RAPIDS, pk_sapphire_rapids_banks },
	{ "Intel Emerald Rapids", { 0xcf }, true, MISC_SAPPHIRE_RAPIDS, pk_sapphire_rapids_banks },
	{ "Intel Granite Rapids",
	  { 0xad, 0xae },
	  true,
	  MISC_GRANITE_RAPIDS,
	  pk_granite_rapids_banks },
	{ "Intel Sierra Forest", { 0xaf }, false, MISC_GRANITE_RAPIDS, pk_granite_rapids_banks },
	/* For these the manual has nothing beyond the architecture. */
	{ "Intel Sandy Bridge", { 0x2a }, true },
	{ "Intel Ivy Bridge", { 0x3a }, true },
	{ "Intel Haswell", { 0x3c, 0x45, 0x46 }, true },
	{ "Intel Broadwell", { 0x3d, 0x47 }, true },
	{ "Intel Skylake", { 0x4e, 0x5e }, true },
	{ "Intel Kaby, Coffee or Comet Lake", { 0x8e, 0x9e, 0xa5, 0xa6 }, true },
	{ "Intel Cannon or Ice Lake", { 0x66, 0x7d, 0x7e, 0x9d }, true },
	{ "Intel Tiger or Rocket Lake", { 0x8c, 0x8d, 0xa7 }, true },
	{ "Intel Alder Lake", { 0x97, 0x9a, 0xbe } },
	{ "Intel Raptor Lake", { 0xb7, 0xba, 0xbf, 0xd7 } },
	{ "Intel Meteor Lake", { 0xaa, 0xac } },
	{ "Intel Arrow or Lunar Lake", { 0xb5, 0xc5, 0xc6, 0xbd } },
	{ "Intel Panther or Wildcat Lake", { 0xcc, 0xd5, 0xe5 } },
	{ "Intel Atom", { 0x1c, 0x26, 0x27, 0x35, 0x36 } },
	{ "Intel Atom (Silvermont)", { 0x37, 0x4a, 0x4c, 0x4d, 0x5a } },
	{ "Intel Atom (Goldmont)", { 0x5c, 0x7a } },
	{ "Intel Atom (Tremont)", { 0x8a, 0x96, 0x9c } },
};

static const struct model *find_model(const struct pk_finding *finding)
{
	for (size_t i = 0; finding->family == 6 && i < ARRAY_SIZE(models); i++)
		for (const uint8_t *number = models[i].numbers; *number; number++)
			if (*number == finding->model)
				return &models[i];
	return NULL;
}

static void find_unit(struct pk_finding *finding, const struct model *model)
{
	int bank = finding->bank;

	if (model->unit_by_code)
		finding->unit = model->unit_by_code(finding);
	else if (model->core_banks && finding->class != CLASS(MEMORY) && bank >= 0 &&
		 bank < (int)ARRAY_SIZE(core_units))
		finding->unit = &core_units[bank];

	for (const struct pk_banks *run = model->banks; run && run->unit; run++) {
		if (bank < run->first || bank > run->last)
			continue;
		finding->unit = run->unit;
		if (run->per_controller && finding->class == CLASS(MEMORY))
			pk_set_default(finding->error, F(CONTROLLER),
				       run->controller + (bank - run->first) / run->per_controller);
		return;
	}
}

static void set_cell(struct perfkeep_error *error, uint64_t slot, uint64_t rank, uint64_t row)
{
	pk_set_default(error, F(SLOT), slot);
	pk_set_default(error, F(RANK), rank);
	pk_set_default(error, F(DRAM_ROW), row);
	pk_set_default(error, F(DRAM_COLUMN), BITS(pk_get(error, F(MISC)), 18, 9) << 2);
}

/* The other ECC modes are persistent memory, or DRAM as its cache, where these bits differ. */
static void locate_rank(struct pk_finding *finding, enum pk_misc_layout layout)
{
	struct perfkeep_error *error = finding->error;
	uint64_t misc = pk_get(error, F(MISC));
	bool plain_dram = BITS(misc, 62, 59) == 1 || BITS(misc, 62, 59) == 5;

	if (layout == MISC_NEHALEM) {
		pk_set_default(error, F(CHANNEL), BITS(misc, 19, 18));
		/* The DIMM is named for corrected errors only. */
		if (!(finding->status & MCI_UC))
			pk_set_default(error, F(SLOT), BITS(misc, 17, 16));
	} else if (layout == MISC_SANDY_BRIDGE) {
		if (!(finding->status & MCI_UC) && (misc & BIT64(62)))
			pk_set_default(error, F(RANK), BITS(misc, 50, 46));
	} else if (layout == MISC_ICE_LAKE && plain_dram) {
		set_cell(error, BITS(misc, 58, 58), BITS(misc, 57, 56), BITS(misc, 39, 19));
	} else if (layout == MISC_SAPPHIRE_RAPIDS && plain_dram) {
		set_cell(error, BITS(misc, 58, 58), BITS(misc, 57, 57), BITS(misc, 36, 19));
	} else if (layout == MISC_GRANITE_RAPIDS && (finding->status & BIT64(33))) {
		set_cell(error, BITS(misc, 57, 57), BITS(misc, 56, 55), BITS(misc, 36, 19));
	}
}

/* For an I/O error, MISC holds the requester's id and segment. */
static void name_root_port(struct pk_finding *finding, uint64_t misc)
{
	char device[16];

	snprintf(device, sizeof(device), "%04x:%02x:%02x.%x", (int)BITS(misc, 39, 32),
		 (int)BITS(misc, 31, 24), (int)BITS(misc, 23, 19), (int)BITS(misc, 18, 16));
	if (!pk_has(finding->error, F(DEVICE)))
		perfkeep_error_set_text(finding->error, F(DEVICE), device);
	pk_put(&finding->what, "this root port, or a device behind it, reported an error");
}

static void read_address_mode(struct pk_finding *finding, uint64_t misc)
{
	static const char *const modes[8] = { "segment offset", "linear", "physical", "memory" };
	uint64_t mcgcap = pk_get(finding->error, F(MCGCAP)), mode = BITS(misc, 8, 6);

	/* Before error recovery came, MISC's low bits had no fixed meaning. */
	if (mcgcap && !(mcgcap & MCG_CAP_SER) && mode != 2)
		return;
	perfkeep_error_set_text(finding->error, F(ADDR_KIND), modes[mode]);
	finding->grain_bits = mode == 2 ? BITS(misc, 5, 0) : 0;
	finding->physical = mode == 2 && finding->grain_bits <= PAGE_BITS;
}

/* The codes with which any model asks the kernel to recover from poisoned data. */
static void read_recovery_code(struct pk_finding *finding)
{
	unsigned int code = finding->status & 0xefff;

	if ((finding->status & (MCI_UC | MCI_PCC | MCI_S)) != (MCI_UC | MCI_S))
		return;
	if (code == 0x134 || code == 0x150) {
		finding->suspect = SUSPECT(POISON);
		pk_put(&finding->what, code == 0x134 ?
					       "a load consumed poisoned data" :
					       "an instruction fetch consumed poisoned data");
	} else if (code == 0x17a) {
		pk_put(&finding->what, "a line was bad when the last-level cache wrote it back");
	}
}

static void read_counters(struct pk_finding *finding)
{
	uint64_t status = finding->status, mcgcap = pk_get(finding->error, F(MCGCAP));
	/* Core 2 has other things in these bits. */
	bool modern = mcgcap ? mcgcap & MCG_CAP_CMCI :
			       finding->family != 15 &&
				       (!finding->family || finding->model >= 0x1a) &&
				       finding->model != 0x1d;

	if ((status & MCI_UC) || !modern)
		return;
	if (BITS(status, 52, 38))
		pk_set(finding->error, F(CORRECTED_COUNT), BITS(status, 52, 38));
	if (BITS(status, 54, 53) == 2 && (!mcgcap || (mcgcap & MCG_CAP_TES)))
		finding->advice =
			"The processor says that this cache has more failing lines than it should. Plan to replace the processor.";
}

bool pk_examine_intel(struct pk_finding *finding)
{
	const struct model *model = find_model(finding);
	struct perfkeep_error *error = finding->error;
	uint64_t status = finding->status, misc = pk_get(error, F(MISC));
	bool has_misc = (status & MCI_MISCV) && pk_has(error, F(MISC));

	if (model) {
		perfkeep_error_set_text(error, F(CPU_MODEL), model->name);
		find_unit(finding, model);
	}
	if (finding->class == CLASS(MEMORY)) {
		if (BITS(status, 3, 0) != 15)
			pk_set_default(error, F(CHANNEL), BITS(status, 3, 0));
		if (has_misc && finding->unit && !strcmp(finding->unit->key, "IMC"))
			locate_rank(finding, model->misc);
	}
	if (has_misc && (status & MCI_ADDRV))
		read_address_mode(finding, misc);
	read_counters(finding);
	read_recovery_code(finding);
	if (has_misc && (status & 0xefff) == 0x0e0b && BITS(misc, 39, 16))
		name_root_port(finding, misc);
	else if (finding->unit)
		pk_apply_rules(finding, finding->unit, status);
	return model;
}
