#include "base/error.h"
#include "workers/runtimes/images/decoding.h"

// Takes the place of decoding.cpp where stb, libexif or libjpeg-turbo is absent. IDX files need neither.
namespace trainyard {
namespace {

Error noDecoder()
{
    return badInput("This build has no image decoders, so it reads only IDX files, at their own size.");
}

} // namespace

PictureFacts inspectPicture(std::string_view, const std::string&)
{
    throw noDecoder();
}

Picture decodePicture(std::string_view, const std::string&, const ImageInput&)
{
    throw noDecoder();
}

Picture reshaped(Picture picture, const ImageInput& wanted)
{
    if (picture.shape != wanted.shape)
        throw noDecoder();
    return picture;
}

} // namespace trainyard
