# The vendor splits Ascend C into many headers, and programs may include any of them. Here each one
# is written at installation, and only includes kernel_operator.h.
ASCEND_C_ALIASES = \
	adv_api/pad/broadcast.h \
	adv_api/reduce/reduce.h \
	adv_api/reduce/sum.h \
	basic_api/interface/kernel_operator_list_tensor_intf.h \
	basic_api/interface/kernel_struct_fixpipe.h \
	basic_api/kernel_basic_intf.h \
	basic_api/kernel_common.h \
	basic_api/kernel_cube_intf.h \
	basic_api/kernel_operator_atomic_intf.h \
	basic_api/kernel_operator_block_sync_intf.h \
	basic_api/kernel_operator_cache_intf.h \
	basic_api/kernel_operator_common_intf.h \
	basic_api/kernel_operator_data_copy_intf.h \
	basic_api/kernel_operator_determine_compute_sync_intf.h \
	basic_api/kernel_operator_dump_tensor_intf.h \
	basic_api/kernel_operator_fixpipe_intf.h \
	basic_api/kernel_operator_limits_intf.h \
	basic_api/kernel_operator_mm_intf.h \
	basic_api/kernel_operator_proposal_intf.h \
	basic_api/kernel_operator_scalar_intf.h \
	basic_api/kernel_operator_set_atomic_intf.h \
	basic_api/kernel_operator_sys_var_intf.h \
	basic_api/kernel_operator_utils_intf.h \
	basic_api/kernel_operator_vec_bilinearinterpolation_intf.h \
	basic_api/kernel_operator_vec_binary_intf.h \
	basic_api/kernel_operator_vec_binary_scalar_intf.h \
	basic_api/kernel_operator_vec_brcb_intf.h \
	basic_api/kernel_operator_vec_cmpsel_intf.h \
	basic_api/kernel_operator_vec_createvecindex_intf.h \
	basic_api/kernel_operator_vec_duplicate_intf.h \
	basic_api/kernel_operator_vec_gather_intf.h \
	basic_api/kernel_operator_vec_gather_mask_intf.h \
	basic_api/kernel_operator_vec_mulcast_intf.h \
	basic_api/kernel_operator_vec_reduce_intf.h \
	basic_api/kernel_operator_vec_scatter_intf.h \
	basic_api/kernel_operator_vec_ternary_scalar_intf.h \
	basic_api/kernel_operator_vec_transpose_intf.h \
	basic_api/kernel_operator_vec_unary_intf.h \
	basic_api/kernel_operator_vec_vconv_intf.h \
	basic_api/kernel_prof_trace_intf.h \
	basic_api/kernel_tensor.h \
	basic_api/kernel_tpipe.h \
	basic_api/kernel_vec_intf.h \
	basic_api/reg_compute/kernel_reg_compute_addrreg_intf.h \
	basic_api/reg_compute/kernel_reg_compute_datacopy_intf.h \
	basic_api/reg_compute/kernel_reg_compute_gather_mask_intf.h \
	basic_api/reg_compute/kernel_reg_compute_histograms_intf.h \
	basic_api/reg_compute/kernel_reg_compute_maskreg_intf.h \
	basic_api/reg_compute/kernel_reg_compute_membar_intf.h \
	basic_api/reg_compute/kernel_reg_compute_pack_intf.h \
	basic_api/reg_compute/kernel_reg_compute_vec_arange_intf.h \
	basic_api/reg_compute/kernel_reg_compute_vec_binary_intf.h \
	basic_api/reg_compute/kernel_reg_compute_vec_binary_scalar_intf.h \
	basic_api/reg_compute/kernel_reg_compute_vec_cmpsel_intf.h \
	basic_api/reg_compute/kernel_reg_compute_vec_duplicate_intf.h \
	basic_api/reg_compute/kernel_reg_compute_vec_fused_intf.h \
	basic_api/reg_compute/kernel_reg_compute_vec_interleave_intf.h \
	basic_api/reg_compute/kernel_reg_compute_vec_reduce_intf.h \
	basic_api/reg_compute/kernel_reg_compute_vec_ternary_scalar_intf.h \
	basic_api/reg_compute/kernel_reg_compute_vec_unary_intf.h \
	basic_api/reg_compute/kernel_reg_compute_vec_vconv_intf.h \
	impl/dav_c220/kernel_operator_reg_others_impl.h \
	kernel_basic_intf.h \
	kernel_cube_intf.h \
	kernel_event.h \
	kernel_macros.h \
	kernel_operator_intf.h \
	kernel_operator_layout.h \
	kernel_operator_list_tensor_intf.h \
	kernel_operator_tensor_trait.h \
	kernel_operator_vec_vconv_intf.h \
	kernel_tensor.h \
	kernel_type.h \
	kernel_utils.h \
	kernel_vec_intf.h \
	utils/debug/asc_assert.h \
	utils/debug/asc_dump.h \
	utils/debug/asc_time.h

install-data-local:
	@for name in $(ASCEND_C_ALIASES); do \
	    file="$(DESTDIR)$(deviceincludedir)/$$name"; \
	    up=$$(echo "$$name" | sed 's|[^/]*$$||; s|[^/]*/|../|g'); \
	    { test -d "$${file%/*}" || $(MKDIR_P) "$${file%/*}"; } && \
	    echo "#include \"$${up}kernel_operator.h\"" >"$$file" && chmod 644 "$$file" || exit; \
	done

uninstall-local:
	for name in $(ASCEND_C_ALIASES); do rm -f "$(DESTDIR)$(deviceincludedir)/$$name"; done
