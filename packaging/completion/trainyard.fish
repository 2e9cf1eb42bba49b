complete -c trainyard -a '(trainyard --complete (commandline -opc)[2..] (commandline -ct))'
