#include "quadrille/Target/ImageIntrinsic.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace quadrille;

TEST(ImageIntrinsic, OrdersOperandsUnlikeTheName) {
  const ImageIntrinsic &Form =
      *ImageIntrinsic::get(Intrinsic::amdgcn_image_sample_c_b_cl_o_2darray);
  EXPECT_EQ(Form.index(ImageArg::DMask), 0U);
  EXPECT_EQ(Form.index(ImageArg::Offset), 1U);
  EXPECT_EQ(Form.index(ImageArg::Bias), 2U);
  EXPECT_EQ(Form.index(ImageArg::Compare), 3U);
  EXPECT_EQ(Form.count(ImageArg::Coordinates), 3U);
  EXPECT_EQ(Form.index(ImageArg::Clamp), 7U);
  EXPECT_EQ(Form.index(ImageArg::Resource), 8U);
}

TEST(ImageIntrinsic, HasNoShorterFormWhereZeroMeansSomething) {
  const ImageIntrinsic &Sample =
      *ImageIntrinsic::get(Intrinsic::amdgcn_image_sample_c_cl_2d);
  EXPECT_EQ(Sample.without(ImageArg::Clamp), nullptr);
  EXPECT_EQ(Sample.without(ImageArg::Compare), nullptr);
  EXPECT_EQ(Sample.without(ImageArg::Bias), nullptr);
  EXPECT_EQ(ImageIntrinsic::get(Intrinsic::amdgcn_image_getresinfo_2d)
                ->without(ImageArg::Mip),
            nullptr);
}

TEST(ImageIntrinsic, KnowsEveryImageIntrinsicButRayTracing) {
  for (Intrinsic::ID ID = 1; ID != Intrinsic::num_intrinsics; ++ID) {
    StringRef Name = Intrinsic::getBaseName(ID);
    EXPECT_EQ(ImageIntrinsic::get(ID) != nullptr,
              Name.starts_with("llvm.amdgcn.image.") && !Name.contains("bvh"))
        << Name.str();
  }
}
