//! The structured ops whose name says what they compute. A line gives an op's [`Recipe`]: its maps, then its region.

use secateur_ir::rule::*;
use secateur_ir::{View, ops, rules};

use super::ops::{MAPS, RANKED, STRUCTURED};
use super::payload::{CAST, FUNCTION};
use super::{DIALECT, IF_STATIC, ON_MEMREFS, OUTPUTS, Yield, copies, fills, sizes, syntax, verify};

/// What the name of an op implies.
pub(super) struct Recipe {
    /// A letter for each loop, a colon, and for each operand the loops that pick its element.
    ///
    /// `-` is a scalar, and `*` an operand with the shape of the output. `D`, `H` and `W` are positions in a sliding
    /// window: `d`, `h` or `w` times the stride, plus `p`, `q` or `r` times the dilation.
    pub maps: &'static str,
    /// The new element of the output in postfix notation, over the inputs `a` to `d` and the old element `out`.
    pub body: &'static str,
}

const PRODUCTS: &str = "out a cast b cast mul add";
/// `c` and `d` are the values that stand for zero in `a` and `b`.
const QUANTIZED: &str = "out a cast c cast sub b cast d cast sub mul add";
/// A linear congruential generator, seeded with `c` and scaled to lie between `a` and `b`.
const RANDOM: &str = "2147483647 f64 loop1 i32 loop0 i32 c add 1103515245 i32 mul 12345 i32 add add
    1103515245 i32 mul 12345 i32 add f64 add b a sub 2.3283064e-10 mul mul a add cast";

const CASTS: AttrRule = AttrRule::enumeration(&CAST);
const STEPS: AttrRule = AttrRule::new("dense integers", |cx, attr| cx.elements(attr).is_some());

macro_rules! named_ops {
    ($(attrs $attrs:tt { $($view:ident $name:literal $maps:literal $body:tt $([$($rule:path),*])?;)* })*) => {
        ops! {$(
            family (inputs: many ANY, outputs: many RANKED) -> (results: many TENSOR) attrs $attrs
                regions(body: one ONE_BLOCK)
            {
                traits: STRUCTURED,
                terminator: Yield::DECL,
                verify: verify::structured,
                implements: &[&syntax::NAMED, &ON_MEMREFS, &IF_STATIC, &OUTPUTS],
            } [$(
                /// A structured op whose name implies its region.
                $view $name {
                    rules: rules![$($($rule,)*)? sizes::share_sizes],
                    implements: &[&Recipe { maps: $maps, body: $body }],
                }
            )*]
        )*}
    };
}

named_ops! {
    attrs() {
        Fill "linalg.fill" "- *" "a";
        FillRng2d "linalg.fill_rng_2d" "mn: - - - mn" RANDOM;
        Exp "linalg.exp" "* *" "a exp";
        Log "linalg.log" "* *" "a log";
        Abs "linalg.abs" "* *" "a abs";
        Ceil "linalg.ceil" "* *" "a ceil";
        Floor "linalg.floor" "* *" "a floor";
        Negf "linalg.negf" "* *" "a negf";
        Reciprocal "linalg.reciprocal" "* *" "a reciprocal";
        Round "linalg.round" "* *" "a round";
        Sqrt "linalg.sqrt" "* *" "a sqrt";
        Rsqrt "linalg.rsqrt" "* *" "a rsqrt";
        Square "linalg.square" "* *" "a square";
        Tanh "linalg.tanh" "* *" "a tanh";
        Erf "linalg.erf" "* *" "a erf";
        Add "linalg.add" "* * *" "a b add";
        Sub "linalg.sub" "* * *" "a b sub";
        Mul "linalg.mul" "* * *" "a b mul";
        Div "linalg.div" "* * *" "a b div";
        DivUnsigned "linalg.div_unsigned" "* * *" "a b div_unsigned";
        Max "linalg.max" "* * *" "a b max_signed";
        Min "linalg.min" "* * *" "a b min_signed";
        Powf "linalg.powf" "* * *" "a b powf";
        Select "linalg.select" "* * * *" "a b c select";
        Dot "linalg.dot" "k: k k -" PRODUCTS;
        Matvec "linalg.matvec" "mk: mk k m" PRODUCTS;
        Vecmat "linalg.vecmat" "nk: k kn n" PRODUCTS;
        BatchMatvec "linalg.batch_matvec" "bmk: bmk bk bm" PRODUCTS;
        BatchVecmat "linalg.batch_vecmat" "bnk: bk bkn bn" PRODUCTS;
        Mmt4d "linalg.mmt4d" "mnkxyz: mkxz nkyz mnxy" PRODUCTS;
        BatchMmt4d "linalg.batch_mmt4d" "bmnkxyz: bmkxz bnkyz bmnxy" PRODUCTS;
        QuantizedMatmul "linalg.quantized_matmul" "mnk: mk kn - - mn" QUANTIZED;
        QuantizedBatchMatmul "linalg.quantized_batch_matmul" "bmnk: bmk bkn - - bmn" QUANTIZED;
        Conv1d "linalg.conv_1d" "wr: W r w" PRODUCTS;
        Conv2d "linalg.conv_2d" "hwqr: HW qr hw" PRODUCTS;
        Conv3d "linalg.conv_3d" "dhwpqr: DHW pqr dhw" PRODUCTS;
    }
    attrs(cast: maybe CASTS) {
        Copy "linalg.copy" "* *" "a cast" [copies::erase_self_copy, fills::copy_of_fill, fills::skip_overwritten_fill];
    }
    attrs(indexing_maps: maybe MAPS, cast: maybe CASTS) {
        Matmul "linalg.matmul" "mnk: mk kn mn" PRODUCTS;
        BatchMatmul "linalg.batch_matmul" "bmnk: bmk bkn bmn" PRODUCTS;
        BatchReduceMatmul "linalg.batch_reduce_matmul" "bmnk: bmk bkn mn" PRODUCTS;
    }
    attrs(indexing_maps: one MAPS, cast: maybe CASTS) {
        Contract "linalg.contract" "* * *" PRODUCTS;
    }
    attrs(indexing_maps: maybe MAPS, kind: one AttrRule::enumeration(&FUNCTION)) {
        Elementwise "linalg.elementwise" "" "kind";
    }
    attrs(strides: maybe STEPS, dilations: maybe STEPS) {
        Conv1dNwcWcf "linalg.conv_1d_nwc_wcf" "nwfrc: nWc rcf nwf" PRODUCTS;
        Conv1dNcwFcw "linalg.conv_1d_ncw_fcw" "nfwcr: ncW fcr nfw" PRODUCTS;
        Conv2dNhwcHwcf "linalg.conv_2d_nhwc_hwcf" "nhwfqrc: nHWc qrcf nhwf" PRODUCTS;
        Conv2dNhwcFhwc "linalg.conv_2d_nhwc_fhwc" "nhwfqrc: nHWc fqrc nhwf" PRODUCTS;
        Conv2dNhwcHwcfQ "linalg.conv_2d_nhwc_hwcf_q" "nhwfqrc: nHWc qrcf - - nhwf" QUANTIZED;
        Conv2dNhwcFhwcQ "linalg.conv_2d_nhwc_fhwc_q" "nhwfqrc: nHWc fqrc - - nhwf" QUANTIZED;
        Conv2dNchwFchwQ "linalg.conv_2d_nchw_fchw_q" "nfhwcqr: ncHW fcqr - - nfhw" QUANTIZED;
        Conv2dNchwFchw "linalg.conv_2d_nchw_fchw" "nfhwcqr: ncHW fcqr nfhw" PRODUCTS;
        Conv2dNgchwFgchw "linalg.conv_2d_ngchw_fgchw" "ngfhwcqr: ngcHW fgcqr ngfhw" PRODUCTS;
        Conv2dNgchwGfchw "linalg.conv_2d_ngchw_gfchw" "ngfhwcqr: ngcHW gfcqr ngfhw" PRODUCTS;
        Conv2dNhwgcGfhwc "linalg.conv_2d_nhwgc_gfhwc" "nhwgfqrc: nHWgc gfqrc nhwgf" PRODUCTS;
        Conv2dNhwgcGfhwcQ "linalg.conv_2d_nhwgc_gfhwc_q" "nhwgfqrc: nHWgc gfqrc - - nhwgf" QUANTIZED;
        Conv2dNgchwGfchwQ "linalg.conv_2d_ngchw_gfchw_q" "ngfhwcqr: ngcHW gfcqr - - ngfhw" QUANTIZED;
        Conv3dNdhwcDhwcf "linalg.conv_3d_ndhwc_dhwcf" "ndhwfpqrc: nDHWc pqrcf ndhwf" PRODUCTS;
        Conv3dNdhwcDhwcfQ "linalg.conv_3d_ndhwc_dhwcf_q" "ndhwfpqrc: nDHWc pqrcf - - ndhwf" QUANTIZED;
        Conv3dNcdhwFcdhw "linalg.conv_3d_ncdhw_fcdhw" "nfdhwcpqr: ncDHW fcpqr nfdhw" PRODUCTS;
        DepthwiseConv1dNwcWc "linalg.depthwise_conv_1d_nwc_wc" "nwcr: nWc rc nwc" PRODUCTS;
        DepthwiseConv1dNcwCw "linalg.depthwise_conv_1d_ncw_cw" "nwcr: ncW cr ncw" PRODUCTS;
        DepthwiseConv1dNwcWcm "linalg.depthwise_conv_1d_nwc_wcm" "nwcmr: nWc rcm nwcm" PRODUCTS;
        DepthwiseConv2dNhwcHwc "linalg.depthwise_conv_2d_nhwc_hwc" "nhwcqr: nHWc qrc nhwc" PRODUCTS;
        DepthwiseConv2dNchwChw "linalg.depthwise_conv_2d_nchw_chw" "nhwcqr: ncHW cqr nchw" PRODUCTS;
        DepthwiseConv2dNhwcHwcQ "linalg.depthwise_conv_2d_nhwc_hwc_q" "nhwcqr: nHWc qrc - - nhwc" QUANTIZED;
        DepthwiseConv2dNhwcHwcm "linalg.depthwise_conv_2d_nhwc_hwcm" "nhwcmqr: nHWc qrcm nhwcm" PRODUCTS;
        DepthwiseConv2dNhwcHwcmQ "linalg.depthwise_conv_2d_nhwc_hwcm_q" "nhwcmqr: nHWc qrcm - - nhwcm" QUANTIZED;
        DepthwiseConv3dNdhwcDhwc "linalg.depthwise_conv_3d_ndhwc_dhwc" "ndhwpqrc: nDHWc pqrc ndhwc" PRODUCTS;
        DepthwiseConv3dNcdhwCdhw "linalg.depthwise_conv_3d_ncdhw_cdhw" "ndhwpqrc: ncDHW cpqr ncdhw" PRODUCTS;
        DepthwiseConv3dNdhwcDhwcm "linalg.depthwise_conv_3d_ndhwc_dhwcm" "ndhwmpqrc: nDHWc pqrcm ndhwcm" PRODUCTS;
        PoolingNhwcSum "linalg.pooling_nhwc_sum" "nhwcqr: nHWc qr nhwc" "out a cast add";
        PoolingNchwSum "linalg.pooling_nchw_sum" "nchwqr: ncHW qr nchw" "out a cast add";
        PoolingNhwcMax "linalg.pooling_nhwc_max" "nhwcqr: nHWc qr nhwc" "out a cast max_signed";
        PoolingNhwcMaxUnsigned "linalg.pooling_nhwc_max_unsigned"
            "nhwcqr: nHWc qr nhwc" "out a cast_unsigned max_unsigned";
        PoolingNchwMax "linalg.pooling_nchw_max" "nchwqr: ncHW qr nchw" "out a cast max_signed";
        PoolingNhwcMin "linalg.pooling_nhwc_min" "nhwcqr: nHWc qr nhwc" "out a cast min_signed";
        PoolingNhwcMinUnsigned "linalg.pooling_nhwc_min_unsigned"
            "nhwcqr: nHWc qr nhwc" "out a cast_unsigned min_unsigned";
        PoolingNwcSum "linalg.pooling_nwc_sum" "nwcr: nWc r nwc" "out a cast add";
        PoolingNcwSum "linalg.pooling_ncw_sum" "ncwr: ncW r ncw" "out a cast add";
        PoolingNwcMax "linalg.pooling_nwc_max" "nwcr: nWc r nwc" "out a cast max_signed";
        PoolingNwcMaxUnsigned "linalg.pooling_nwc_max_unsigned" "nwcr: nWc r nwc" "out a cast_unsigned max_unsigned";
        PoolingNcwMax "linalg.pooling_ncw_max" "ncwr: ncW r ncw" "out a cast max_signed";
        PoolingNwcMin "linalg.pooling_nwc_min" "nwcr: nWc r nwc" "out a cast min_signed";
        PoolingNwcMinUnsigned "linalg.pooling_nwc_min_unsigned" "nwcr: nWc r nwc" "out a cast_unsigned min_unsigned";
        PoolingNdhwcSum "linalg.pooling_ndhwc_sum" "ndhwcpqr: nDHWc pqr ndhwc" "out a cast add";
        PoolingNdhwcMax "linalg.pooling_ndhwc_max" "ndhwcpqr: nDHWc pqr ndhwc" "out a cast max_signed";
        PoolingNdhwcMin "linalg.pooling_ndhwc_min" "ndhwcpqr: nDHWc pqr ndhwc" "out a cast min_signed";
    }
}
