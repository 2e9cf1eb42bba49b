#include "models/images/decoding.h"

// Takes the place of decoding.cpp where stb or libexif is absent. IDX files need neither.
namespace trainyard {
namespace {

Error noDecoder()
{
    return badInput("This build has no stb and libexif, so it reads only IDX files, at their own size.");
}

} // namespace

bool isColourFile(const fs::path&, const std::string&)
{
    throw noDecoder();
}

Picture decodePicture(const fs::path&, const std::string&, std::int64_t)
{
    throw noDecoder();
}

Picture reshaped(Picture picture, const ImageShape& shape)
{
    if (picture.shape != shape)
        throw noDecoder();
    return picture;
}

} // namespace trainyard
