trainyard_precompiled_header(core LINK Qt6::Core
    HEADERS <QCoreApplication> <QObject> <QPointer> <QThreadPool> <QTimer>)

add_library(trainyard_tasks INTERFACE)
target_link_libraries(trainyard_tasks INTERFACE trainyard_base Qt6::Core)
