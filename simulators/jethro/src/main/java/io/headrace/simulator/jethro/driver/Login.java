package io.headrace.simulator.jethro.driver;

import java.net.InetSocketAddress;
import java.util.List;

record Login(List<InetSocketAddress> hosts, String instance, String user, String password) {}
