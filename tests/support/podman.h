#pragma once

#include "support/sandbox.h"

namespace trainyard {

// Podman with a store of its own, no network, and an image of BusyBox.
template <typename Box>
struct Podman : Box {
    using Box::environment;
    using Box::execute;
    using Box::write;

    Podman()
    {
        environment["TRAINYARD_CONTAINER_RUNTIME"] = "podman";
        environment["CONTAINERS_STORAGE_CONF"] = write(
            "storage.conf",
            phrase("[storage]\ndriver = 'vfs'\ngraphroot = '%1/store'\nrunroot = '%1/run'\n", folder.path()));
        environment["CONTAINERS_CONF"] = write(
            "containers.conf", phrase("[containers]\nnetns = 'none'\ndefault_ulimits = []\n[engine]\nruntime "
                                      "= 'runc'\nevents_logger = 'none'\ntmp_dir = '%1/tmp'\n",
                                      folder.path()));
    }

    Finished podman(const Strings& arguments) const { return execute("podman", arguments); }

    Finished importImage(const std::string& version) const
    {
        write("image/version", version);
        return execute("sh", {"-ec", R"(mkdir -p image/bin; cp /bin/busybox image/bin
            for name in sh touch cp cat echo sleep printf; do ln -sf busybox image/bin/$name; done
            tar -C image -cf image.tar .
            podman import -q --change 'ENTRYPOINT ["/bin/echo"]' image.tar localhost/shell:1
            podman run --rm --pull=never localhost/shell:1)"});
    }

    std::string containers() const { return podman({"ps", "--all", "--format", "{{.State}}"}).out; }

    TemporaryPath folder{"/tmp"};
};

} // namespace trainyard
