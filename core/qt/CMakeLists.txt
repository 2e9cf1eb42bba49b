trainyard_precompiled_header(core LINK Qt6::Core
    HEADERS <QCoreApplication> <QObject> <QPointer> <QThreadPool> <QTimer>)

trainyard_library(qt PRECOMPILED core LINK trainyard_base Qt6::Core)
