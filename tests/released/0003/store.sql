BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE alerts (
	fingerprint TEXT NOT NULL, 
	starts_at DOUBLE NOT NULL, 
	incident_id INTEGER, 
	group_key TEXT NOT NULL, 
	name TEXT NOT NULL, 
	labels TEXT NOT NULL, 
	annotations TEXT NOT NULL, 
	generator_url TEXT NOT NULL, 
	service TEXT, 
	node TEXT, 
	ends_at DOUBLE, 
	seen_at DOUBLE NOT NULL, 
	polled BOOLEAN NOT NULL, 
	CONSTRAINT alerts_pk PRIMARY KEY (fingerprint, starts_at), 
	CONSTRAINT alerts_incident_id_fk FOREIGN KEY(incident_id) REFERENCES incidents (id) ON DELETE CASCADE
);
INSERT INTO "alerts" VALUES('ea568644859738c2',1.79871373550599288936e+09,1,'3a11999bccb6fe7f','HighErrorRate','{"alertname": "HighErrorRate", "severity": "critical", "service": "storefront"}','{"summary": "HighErrorRate is firing"}','','storefront',NULL,1.79871374287056398394e+09,1.79871374288835573192e+09,0);
INSERT INTO "alerts" VALUES('031c59b8231b6709',1.79871374887748289111e+09,2,'873e0d0b22199b42','CartErrors','{"alertname": "CartErrors", "severity": "critical", "service": "basket"}','{"summary": "CartErrors is firing"}','','basket',NULL,NULL,1.79871374888302540777e+09,0);
CREATE TABLE audit (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	at DOUBLE NOT NULL, 
	event TEXT NOT NULL, 
	actor TEXT NOT NULL, 
	proposal_id INTEGER, 
	session_id TEXT, 
	action TEXT, 
	detail TEXT NOT NULL
);
INSERT INTO "audit" VALUES(1,1.7987137412071213722e+09,'proposed','triage',1,'incident-d88aa36fa0cd4a85bfe3620a776d6613','restart','touch restarted-payments');
INSERT INTO "audit" VALUES(2,1.79871374153611493108e+09,'approved','alice (U0ALICE)',1,'incident-d88aa36fa0cd4a85bfe3620a776d6613','restart','touch restarted-payments');
INSERT INTO "audit" VALUES(3,1.7987137417847325802e+09,'running','PulseAgent',1,'incident-d88aa36fa0cd4a85bfe3620a776d6613','restart','touch restarted-payments');
INSERT INTO "audit" VALUES(4,1.79871374196981215478e+09,'done','PulseAgent',1,'incident-d88aa36fa0cd4a85bfe3620a776d6613','restart','touch exited with status 0.');
INSERT INTO "audit" VALUES(5,1.79871374585246253017e+09,'held','PulseAgent',1,'incident-d88aa36fa0cd4a85bfe3620a776d6613','restart','The alert has been clear for 1 s since restart(service=payments). The new errors in the log have stopped.');
INSERT INTO "audit" VALUES(6,1.79871375194318819041e+09,'proposed','triage',2,'incident-65805ac33a7e4d7eb45bed8ec6ebd4de','restart','touch restarted-cart');
CREATE TABLE changes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	service TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	link TEXT
, previous_version TEXT, version TEXT);
INSERT INTO "changes" VALUES(1,'search','Deployed v42',1.79871374879313707358e+09,NULL,'v41','v42');
CREATE TABLE evidence (
	session_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	tool TEXT NOT NULL, 
	"query" TEXT NOT NULL, 
	status TEXT NOT NULL, 
	text TEXT NOT NULL, 
	detail TEXT, 
	link TEXT, 
	code TEXT, 
	at DOUBLE NOT NULL, 
	CONSTRAINT evidence_pk PRIMARY KEY (session_id, number), 
	CONSTRAINT evidence_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "evidence" VALUES('incident-d88aa36fa0cd4a85bfe3620a776d6613',1,'alert','HighErrorRate','ok','HighErrorRate began to fire at 2026-12-31T10:42:15Z
{alertname="HighErrorRate",service="storefront",severity="critical"} HighErrorRate is firing','{alertname="HighErrorRate",service="storefront",severity="critical"} {''summary'': ''HighErrorRate is firing''}',NULL,NULL,1.79871373640506887437e+09);
INSERT INTO "evidence" VALUES('incident-d88aa36fa0cd4a85bfe3620a776d6613',2,'search_logs','logs from 2026-12-31T10:37:15Z to 2026-12-31T10:42:16Z','ok','2 new kinds of error, such as this in payments, ×57: connection pool exhausted
114 errors and 0 warnings in 706 log records from 2026-12-31T10:37:15Z to 2026-12-31T10:42:16Z. 4 kinds, 2 new, with one example of each.
NEW and (was N) compare with 2026-12-31T10:27:15Z to 2026-12-31T10:37:15Z.
Errors/records: payments 57/353, storefront 57/353
NEW ERROR payments ×57 10:41:15–10:42:11: connection pool exhausted
NEW ERROR storefront ×57 10:41:15–10:42:11: call to payments failed: 500
INFO payments ×296 (was 302) 10:37:16–10:42:11: served request 298 in 12 ms
INFO storefront ×296 (was 302) 10:37:16–10:42:11: served request 298 in 12 ms','NEW and (was N) compare with 2026-12-31T10:27:15Z to 2026-12-31T10:37:15Z.
4 of 4 templates:
NEW ERROR payments ×57 2026-12-31 10:41:15–2026-12-31 10:42:11: connection pool exhausted
NEW ERROR storefront ×57 2026-12-31 10:41:15–2026-12-31 10:42:11: call to payments failed: 500
INFO payments ×296 (was 302) 2026-12-31 10:37:16–2026-12-31 10:42:11: served request 298 in 12 ms
INFO storefront ×296 (was 302) 2026-12-31 10:37:16–2026-12-31 10:42:11: served request 298 in 12 ms

All records:
2026-12-31T10:37:16.322Z INFO storefront: served request 298 in 12 ms
2026-12-31T10:37:16.322Z INFO payments: served request 298 in 12 ms
2026-12-31T10:37:17.322Z INFO storefront: served request 297 in 12 ms
2026-12-31T10:37:17.322Z INFO payments: served request 297 in 12 ms
2026-12-31T10:37:18.322Z INFO storefront: served request 296 in 12 ms
2026-12-31T10:37:18.322Z INFO payments: served request 296 in 12 ms
2026-12-31T10:37:19.322Z INFO storefront: served request 295 in 12 ms
2026-12-31T10:37:19.322Z INFO payments: served request 295 in 12 ms
2026-12-31T10:37:20.322Z INFO storefront: served request 294 in 12 ms
2026-12-31T10:37:20.322Z INFO payments: served request 294 in 12 ms
2026-12-31T10:37:21.322Z INFO storefront: served request 293 in 12 ms
2026-12-31T10:37:21.322Z INFO payments: served request 293 in 12 ms
2026-12-31T10:37:22.322Z INFO storefront: served request 292 in 12 ms
2026-12-31T10:37:22.322Z INFO payments: served request 292 in 12 ms
2026-12-31T10:37:23.322Z INFO storefront: served request 291 in 12 ms
2026-12-31T10:37:23.322Z INFO payments: served request 291 in 12 ms
2026-12-31T10:37:24.322Z INFO storefront: served request 290 in 12 ms
2026-12-31T10:37:24.322Z INFO payments: served request 290 in 12 ms
2026-12-31T10:37:25.322Z INFO storefront: served request 289 in 12 ms
2026-12-31T10:37:25.322Z INFO payments: served request 289 in 12 ms
2026-12-31T10:37:26.322Z INFO storefront: served request 288 in 12 ms
2026-12-31T10:37:26.322Z INFO payments: served request 288 in 12 ms
2026-12-31T10:37:27.322Z INFO storefront: served request 287 in 12 ms
2026-12-31T10:37:27.322Z INFO payments: served request 287 in 12 ms
2026-12-31T10:37:28.322Z INFO storefront: served request 286 in 12 ms
2026-12-31T10:37:28.322Z INFO payments: served request 286 in 12 ms
2026-12-31T10:37:29.322Z INFO storefront: served request 285 in 12 ms
2026-12-31T10:37:29.322Z INFO payments: served request 285 in 12 ms
2026-12-31T10:37:30.322Z INFO storefront: served request 284 in 12 ms
2026-12-31T10:37:30.322Z INFO payments: served request 284 in 12 ms
2026-12-31T10:37:31.322Z INFO storefront: served request 283 in 12 ms
2026-12-31T10:37:31.322Z INFO payments: served request 283 in 12 ms
2026-12-31T10:37:32.322Z INFO storefront: served request 282 in 12 ms
2026-12-31T10:37:32.322Z INFO payments: served request 282 in 12 ms
2026-12-31T10:37:33.322Z INFO storefront: served request 281 in 12 ms
2026-12-31T10:37:33.322Z INFO payments: served request 281 in 12 ms
2026-12-31T10:37:34.322Z INFO storefront: served request 280 in 12 ms
2026-12-31T10:37:34.322Z INFO payments: served request 280 in 12 ms
2026-12-31T10:37:35.322Z INFO storefront: served request 279 in 12 ms
2026-12-31T10:37:35.322Z INFO payments: served request 279 in 12 ms
2026-12-31T10:37:36.322Z INFO storefront: served request 278 in 12 ms
2026-12-31T10:37:36.322Z INFO payments: served request 278 in 12 ms
2026-12-31T10:37:37.322Z INFO storefront: served request 277 in 12 ms
2026-12-31T10:37:37.322Z INFO payments: served request 277 in 12 ms
2026-12-31T10:37:38.322Z INFO storefront: served request 276 in 12 ms
2026-12-31T10:37:38.322Z INFO payments: served request 276 in 12 ms
2026-12-31T10:37:39.322Z INFO storefront: served request 275 in 12 ms
2026-12-31T10:37:39.322Z INFO payments: served request 275 in 12 ms
2026-12-31T10:37:40.322Z INFO storefront: served request 274 in 12 ms
2026-12-31T10:37:40.322Z INFO payments: served request 274 in 12 ms
2026-12-31T10:37:41.322Z INFO storefront: served request 273 in 12 ms
2026-12-31T10:37:41.322Z INFO payments: served request 273 in 12 ms
2026-12-31T10:37:42.322Z INFO storefront: served request 272 in 12 ms
2026-12-31T10:37:42.322Z INFO payments: served request 272 in 12 ms
2026-12-31T10:37:43.322Z INFO storefront: served request 271 in 12 ms
2026-12-31T10:37:43.322Z INFO payments: served request 271 in 12 ms
2026-12-31T10:37:44.322Z INFO storefront: served request 270 in 12 ms
2026-12-31T10:37:44.322Z INFO payments: served request 270 in 12 ms
2026-12-31T10:37:45.322Z INFO storefront: served request 269 in 12 ms
2026-12-31T10:37:45.322Z INFO payments: served request 269 in 12 ms
2026-12-31T10:37:46.322Z INFO storefront: served request 268 in 12 ms
2026-12-31T10:37:46.322Z INFO payments: served request 268 in 12 ms
2026-12-31T10:37:47.322Z INFO storefront: served request 267 in 12 ms
2026-12-31T10:37:47.322Z INFO payments: served request 267 in 12 ms
2026-12-31T10:37:48.322Z INFO storefront: served request 266 in 12 ms
2026-12-31T10:37:48.322Z INFO payments: served request 266 in 12 ms
2026-12-31T10:37:49.322Z INFO storefront: served request 265 in 12 ms
2026-12-31T10:37:49.322Z INFO payments: served request 265 in 12 ms
2026-12-31T10:37:50.322Z INFO storefront: served request 264 in 12 ms
2026-12-31T10:37:50.322Z INFO payments: served request 264 in 12 ms
2026-12-31T10:37:51.322Z INFO storefront: served request 263 in 12 ms
2026-12-31T10:37:51.322Z INFO payments: served request 263 in 12 ms
2026-12-31T10:37:52.322Z INFO storefront: served request 262 in 12 ms
2026-12-31T10:37:52.322Z INFO payments: served request 262 in 12 ms
2026-12-31T10:37:53.322Z INFO storefront: served request 261 in 12 ms
2026-12-31T10:37:53.322Z INFO payments: served request 261 in 12 ms
2026-12-31T10:37:54.322Z INFO storefront: served request 260 in 12 ms
2026-12-31T10:37:54.322Z INFO payments: served request 260 in 12 ms
2026-12-31T10:37:55.322Z INFO storefront: served request 259 in 12 ms
2026-12-31T10:37:55.322Z INFO payments: served request 259 in 12 ms
2026-12-31T10:37:56.322Z INFO storefront: served request 258 in 12 ms
2026-12-31T10:37:56.322Z INFO payments: served request 258 in 12 ms
2026-12-31T10:37:57.322Z INFO storefront: served request 257 in 12 ms
2026-12-31T10:37:57.322Z INFO payments: served request 257 in 12 ms
2026-12-31T10:37:58.322Z INFO storefront: served request 256 in 12 ms
2026-12-31T10:37:58.322Z INFO payments: served request 256 in 12 ms
2026-12-31T10:37:59.322Z INFO storefront: served request 255 in 12 ms
2026-12-31T10:37:59.322Z INFO payments: served request 255 in 12 ms
2026-12-31T10:38:00.322Z INFO storefront: served request 254 in 12 ms
2026-12-31T10:38:00.322Z INFO payments: served request 254 in 12 ms
2026-12-31T10:38:01.322Z INFO storefront: served request 253 in 12 ms
2026-12-31T10:38:01.322Z INFO payments: served request 253 in 12 ms
2026-12-31T10:38:02.322Z INFO storefront: served request 252 in 12 ms
2026-12-31T10:38:02.322Z INFO payments: served request 252 in 12 ms
2026-12-31T10:38:03.322Z INFO storefront: served request 251 in 12 ms
2026-12-31T10:38:03.322Z INFO payments: served request 251 in 12 ms
2026-12-31T10:38:04.322Z INFO storefront: served request 250 in 12 ms
2026-12-31T10:38:04.322Z INFO payments: served request 250 in 12 ms
2026-12-31T10:38:05.322Z INFO storefront: served request 249 in 12 ms
2026-12-31T10:38:05.322Z INFO payments: served request 249 in 12 ms
2026-12-31T10:38:06.322Z INFO storefront: served request 248 in 12 ms
2026-12-31T10:38:06.322Z INFO payments: served request 248 in 12 ms
2026-12-31T10:38:07.322Z INFO storefront: served request 247 in 12 ms
2026-12-31T10:38:07.322Z INFO payments: served request 247 in 12 ms
2026-12-31T10:38:08.322Z INFO storefront: served request 246 in 12 ms
2026-12-31T10:38:08.322Z INFO payments: served request 246 in 12 ms
2026-12-31T10:38:09.322Z INFO storefront: served request 245 in 12 ms
2026-12-31T10:38:09.322Z INFO payments: served request 245 in 12 ms
2026-12-31T10:38:10.322Z INFO storefront: served request 244 in 12 ms
2026-12-31T10:38:10.322Z INFO payments: served request 244 in 12 ms
2026-12-31T10:38:11.322Z INFO storefront: served request 243 in 12 ms
2026-12-31T10:38:11.322Z INFO payments: served request 243 in 12 ms
2026-12-31T10:38:12.322Z INFO storefront: served request 242 in 12 ms
2026-12-31T10:38:12.322Z INFO payments: served request 242 in 12 ms
2026-12-31T10:38:13.322Z INFO storefront: served request 241 in 12 ms
2026-12-31T10:38:13.322Z INFO payments: served request 241 in 12 ms
2026-12-31T10:38:14.322Z INFO storefront: served request 240 in 12 ms
2026-12-31T10:38:14.322Z INFO payments: served request 240 in 12 ms
2026-12-31T10:38:15.322Z INFO storefront: served request 239 in 12 ms
2026-12-31T10:38:15.322Z INFO payments: served request 239 in 12 ms
2026-12-31T10:38:16.322Z INFO storefront: served request 238 in 12 ms
2026-12-31T10:38:16.322Z INFO payments: served request 238 in 12 ms
2026-12-31T10:38:17.322Z INFO storefront: served request 237 in 12 ms
2026-12-31T10:38:17.322Z INFO payments: served request 237 in 12 ms
2026-12-31T10:38:18.322Z INFO storefront: served request 236 in 12 ms
2026-12-31T10:38:18.322Z INFO payments: served request 236 in 12 ms
2026-12-31T10:38:19.322Z INFO storefront: served request 235 in 12 ms
2026-12-31T10:38:19.322Z INFO payments: served request 235 in 12 ms
2026-12-31T10:38:20.322Z INFO storefront: served request 234 in 12 ms
2026-12-31T10:38:20.322Z INFO payments: served request 234 in 12 ms
2026-12-31T10:38:21.322Z INFO storefront: served request 233 in 12 ms
2026-12-31T10:38:21.322Z INFO payments: served request 233 in 12 ms
2026-12-31T10:38:22.322Z INFO storefront: served request 232 in 12 ms
2026-12-31T10:38:22.322Z INFO payments: served request 232 in 12 ms
2026-12-31T10:38:23.322Z INFO storefront: served request 231 in 12 ms
2026-12-31T10:38:23.322Z INFO payments: served request 231 in 12 ms
2026-12-31T10:38:24.322Z INFO storefront: served request 230 in 12 ms
2026-12-31T10:38:24.322Z INFO payments: served request 230 in 12 ms
2026-12-31T10:38:25.322Z INFO storefront: served request 229 in 12 ms
2026-12-31T10:38:25.322Z INFO payments: served request 229 in 12 ms
2026-12-31T10:38:26.322Z INFO storefront: served request 228 in 12 ms
2026-12-31T10:38:26.322Z INFO payments: served request 228 in 12 ms
2026-12-31T10:38:27.322Z INFO storefront: served request 227 in 12 ms
2026-12-31T10:38:27.322Z INFO payments: served request 227 in 12 ms
2026-12-31T10:38:28.322Z INFO storefront: served request 226 in 12 ms
2026-12-31T10:38:28.322Z INFO payments: served request 226 in 12 ms
2026-12-31T10:38:29.322Z INFO storefront: served request 225 in 12 ms
2026-12-31T10:38:29.322Z INFO payments: served request 225 in 12 ms
2026-12-31T10:38:30.322Z INFO storefront: served request 224 in 12 ms
2026-12-31T10:38:30.322Z INFO payments: served request 224 in 12 ms
2026-12-31T10:38:31.322Z INFO storefront: served request 223 in 12 ms
2026-12-31T10:38:31.322Z INFO payments: served request 223 in 12 ms
2026-12-31T10:38:32.322Z INFO storefront: served request 222 in 12 ms
2026-12-31T10:38:32.322Z INFO payments: served request 222 in 12 ms
2026-12-31T10:38:33.322Z INFO storefront: served request 221 in 12 ms
2026-12-31T10:38:33.322Z INFO payments: served request 221 in 12 ms
2026-12-31T10:38:34.322Z INFO storefront: served request 220 in 12 ms
2026-12-31T10:38:34.322Z INFO payments: served request 220 in 12 ms
2026-12-31T10:38:35.322Z INFO storefront: served request 219 in 12 ms
2026-12-31T10:38:35.322Z INFO payments: served request 219 in 12 ms
2026-12-31T10:38:36.322Z INFO storefront: served request 218 in 12 ms
2026-12-31T10:38:36.322Z INFO payments: served request 218 in 12 ms
2026-12-31T10:38:37.322Z INFO storefront: served request 217 in 12 ms
2026-12-31T10:38:37.322Z INFO payments: served request 217 in 12 ms
2026-12-31T10:38:38.322Z INFO storefront: served request 216 in 12 ms
2026-12-31T10:38:38.322Z INFO payments: served request 216 in 12 ms
2026-12-31T10:38:39.322Z INFO storefront: served request 215 in 12 ms
2026-12-31T10:38:39.322Z INFO payments: served request 215 in 12 ms
2026-12-31T10:38:40.322Z INFO storefront: served request 214 in 12 ms
2026-12-31T10:38:40.322Z INFO payments: served request 214 in 12 ms
2026-12-31T10:38:41.322Z INFO storefront: served request 213 in 12 ms
2026-12-31T10:38:41.322Z INFO payments: served request 213 in 12 ms
2026-12-31T10:38:42.322Z INFO storefront: served request 212 in 12 ms
2026-12-31T10:38:42.322Z INFO payments: served request 212 in 12 ms
2026-12-31T10:38:43.322Z INFO storefront: served request 211 in 12 ms
2026-12-31T10:38:43.322Z INFO payments: served request 211 in 12 ms
2026-12-31T10:38:44.322Z INFO storefront: served request 210 in 12 ms
2026-12-31T10:38:44.322Z INFO payments: served request 210 in 12 ms
2026-12-31T10:38:45.322Z INFO storefront: served request 209 in 12 ms
2026-12-31T10:38:45.322Z INFO payments: served request 209 in 12 ms
2026-12-31T10:38:46.322Z INFO storefront: served request 208 in 12 ms
2026-12-31T10:38:46.322Z INFO payments: served request 208 in 12 ms
2026-12-31T10:38:47.322Z INFO storefront: served request 207 in 12 ms
2026-12-31T10:38:47.322Z INFO payments: served request 207 in 12 ms
2026-12-31T10:38:48.322Z INFO storefront: served request 206 in 12 ms
2026-12-31T10:38:48.322Z INFO payments: served request 206 in 12 ms
2026-12-31T10:38:49.322Z INFO storefront: served request 205 in 12 ms
2026-12-31T10:38:49.322Z INFO payments: served request 205 in 12 ms
2026-12-31T10:38:50.322Z INFO storefront: served request 204 in 12 ms
2026-12-31T10:38:50.322Z INFO payments: served request 204 in 12 ms
2026-12-31T10:38:51.322Z INFO storefront: served request 203 in 12 ms
2026-12-31T10:38:51.322Z INFO payments: served request 203 in 12 ms
2026-12-31T10:38:52.322Z INFO storefront: served request 202 in 12 ms
2026-12-31T10:38:52.322Z INFO payments: served request 202 in 12 ms
2026-12-31T10:38:53.322Z INFO storefront: served request 201 in 12 ms
2026-12-31T10:38:53.322Z INFO payments: served request 201 in 12 ms
2026-12-31T10:38:54.322Z INFO storefront: served request 200 in 12 ms
2026-12-31T10:38:54.322Z INFO payments: served request 200 in 12 ms
2026-12-31T10:38:55.322Z INFO storefront: served request 199 in 12 ms
2026-12-31T10:38:55.322Z INFO payments: served request 199 in 12 ms
2026-12-31T10:38:56.322Z INFO storefront: served request 198 in 12 ms
2026-12-31T10:38:56.322Z INFO payments: served request 198 in 12 ms
2026-12-31T10:38:57.322Z INFO storefront: served request 197 in 12 ms
2026-12-31T10:38:57.322Z INFO payments: served request 197 in 12 ms
2026-12-31T10:38:58.322Z INFO storefront: served request 196 in 12 ms
2026-12-31T10:38:58.322Z INFO payments: served request 196 in 12 ms
2026-12-31T10:38:59.322Z INFO storefront: served request 195 in 12 ms
2026-12-31T10:38:59.322Z INFO payments: served request 195 in 12 ms
2026-12-31T10:39:00.322Z INFO storefront: served request 194 in 12 ms
2026-12-31T10:39:00.322Z INFO payments: served request 194 in 12 ms
2026-12-31T10:39:01.322Z INFO storefront: served request 193 in 12 ms
2026-12-31T10:39:01.322Z INFO payments: served request 193 in 12 ms
2026-12-31T10:39:02.322Z INFO storefront: served request 192 in 12 ms
2026-12-31T10:39:02.322Z INFO payments: served request 192 in 12 ms
2026-12-31T10:39:03.322Z INFO storefront: served request 191 in 12 ms
2026-12-31T10:39:03.322Z INFO payments: served request 191 in 12 ms
2026-12-31T10:39:04.322Z INFO storefront: served request 190 in 12 ms
2026-12-31T10:39:04.322Z INFO payments: served request 190 in 12 ms
2026-12-31T10:39:05.322Z INFO storefront: served request 189 in 12 ms
2026-12-31T10:39:05.322Z INFO payments: served request 189 in 12 ms
2026-12-31T10:39:06.322Z INFO storefront: served request 188 in 12 ms
2026-12-31T10:39:06.322Z INFO payments: served request 188 in 12 ms
2026-12-31T10:39:07.322Z INFO storefront: served request 187 in 12 ms
2026-12-31T10:39:07.322Z INFO payments: served request 187 in 12 ms
2026-12-31T10:39:08.322Z INFO storefront: served request 186 in 12 ms
2026-12-31T10:39:08.322Z INFO payments: served request 186 in 12 ms
2026-12-31T10:39:09.322Z INFO storefront: served request 185 in 12 ms
2026-12-31T10:39:09.322Z INFO payments: served request 185 in 12 ms
2026-12-31T10:39:10.322Z INFO storefront: served request 184 in 12 ms
2026-12-31T10:39:10.322Z INFO payments: served request 184 in 12 ms
2026-12-31T10:39:11.322Z INFO storefront: served request 183 in 12 ms
2026-12-31T10:39:11.322Z INFO payments: served request 183 in 12 ms
2026-12-31T10:39:12.322Z INFO storefront: served request 182 in 12 ms
2026-12-31T10:39:12.322Z INFO payments: served request 182 in 12 ms
2026-12-31T10:39:13.322Z INFO storefront: served request 181 in 12 ms
2026-12-31T10:39:13.322Z INFO payments: served request 181 in 12 ms
2026-12-31T10:39:14.322Z INFO storefront: served request 180 in 12 ms
2026-12-31T10:39:14.322Z INFO payments: served request 180 in 12 ms
2026-12-31T10:39:15.322Z INFO storefront: served request 179 in 12 ms
2026-12-31T10:39:15.322Z INFO payments: served request 179 in 12 ms
2026-12-31T10:39:16.322Z INFO storefront: served request 178 in 12 ms
2026-12-31T10:39:16.322Z INFO payments: served request 178 in 12 ms
2026-12-31T10:39:17.322Z INFO storefront: served request 177 in 12 ms
2026-12-31T10:39:17.322Z INFO payments: served request 177 in 12 ms
2026-12-31T10:39:18.322Z INFO storefront: served request 176 in 12 ms
2026-12-31T10:39:18.322Z INFO payments: served request 176 in 12 ms
2026-12-31T10:39:19.322Z INFO storefront: served request 175 in 12 ms
2026-12-31T10:39:19.322Z INFO payments: served request 175 in 12 ms
2026-12-31T10:39:20.322Z INFO storefront: served request 174 in 12 ms
2026-12-31T10:39:20.322Z INFO payments: served request 174 in 12 ms
2026-12-31T10:39:21.322Z INFO storefront: served request 173 in 12 ms
2026-12-31T10:39:21.322Z INFO payments: served request 173 in 12 ms
2026-12-31T10:39:22.322Z INFO storefront: served request 172 in 12 ms
2026-12-31T10:39:22.322Z INFO payments: served request 172 in 12 ms
2026-12-31T10:39:23.322Z INFO storefront: served request 171 in 12 ms
2026-12-31T10:39:23.322Z INFO payments: served request 171 in 12 ms
2026-12-31T10:39:24.322Z INFO storefront: served request 170 in 12 ms
2026-12-31T10:39:24.322Z INFO payments: served request 170 in 12 ms
2026-12-31T10:39:25.322Z INFO storefront: served request 169 in 12 ms
2026-12-31T10:39:25.322Z INFO payments: served request 169 in 12 ms
2026-12-31T10:39:26.322Z INFO storefront: served request 168 in 12 ms
2026-12-31T10:39:26.322Z INFO payments: served request 168 in 12 ms
2026-12-31T10:39:27.322Z INFO storefront: served request 167 in 12 ms
2026-12-31T10:39:27.322Z INFO payments: served request 167 in 12 ms
2026-12-31T10:39:28.322Z INFO storefront: served request 166 in 12 ms
2026-12-31T10:39:28.322Z INFO payments: served request 166 in 12 ms
2026-12-31T10:39:29.322Z INFO storefront: served request 165 in 12 ms
2026-12-31T10:39:29.322Z INFO payments: served request 165 in 12 ms
2026-12-31T10:39:30.322Z INFO storefront: served request 164 in 12 ms
2026-12-31T10:39:30.322Z INFO payments: served request 164 in 12 ms
2026-12-31T10:39:31.322Z INFO storefront: served request 163 in 12 ms
2026-12-31T10:39:31.322Z INFO payments: served request 163 in 12 ms
2026-12-31T10:39:32.322Z INFO storefront: served request 162 in 12 ms
2026-12-31T10:39:32.322Z INFO payments: served request 162 in 12 ms
2026-12-31T10:39:33.322Z INFO storefront: served request 161 in 12 ms
2026-12-31T10:39:33.322Z INFO payments: served request 161 in 12 ms
2026-12-31T10:39:34.322Z INFO storefront: served request 160 in 12 ms
2026-12-31T10:39:34.322Z INFO payments: served request 160 in 12 ms
2026-12-31T10:39:35.322Z INFO storefront: served request 159 in 12 ms
2026-12-31T10:39:35.322Z INFO payments: served request 159 in 12 ms
2026-12-31T10:39:36.322Z INFO storefront: served request 158 in 12 ms
2026-12-31T10:39:36.322Z INFO payments: served request 158 in 12 ms
2026-12-31T10:39:37.322Z INFO storefront: served request 157 in 12 ms
2026-12-31T10:39:37.322Z INFO payments: served request 157 in 12 ms
2026-12-31T10:39:38.322Z INFO storefront: served request 156 in 12 ms
2026-12-31T10:39:38.322Z INFO payments: served request 156 in 12 ms
2026-12-31T10:39:39.322Z INFO storefront: served request 155 in 12 ms
2026-12-31T10:39:39.322Z INFO payments: served request 155 in 12 ms
2026-12-31T10:39:40.322Z INFO storefront: served request 154 in 12 ms
2026-12-31T10:39:40.322Z INFO payments: served request 154 in 12 ms
2026-12-31T10:39:41.322Z INFO storefront: served request 153 in 12 ms
2026-12-31T10:39:41.322Z INFO payments: served request 153 in 12 ms
2026-12-31T10:39:42.322Z INFO storefront: served request 152 in 12 ms
2026-12-31T10:39:42.322Z INFO payments: served request 152 in 12 ms
2026-12-31T10:39:43.322Z INFO storefront: served request 151 in 12 ms
2026-12-31T10:39:43.322Z INFO payments: served request 151 in 12 ms
2026-12-31T10:39:44.322Z INFO storefront: served request 150 in 12 ms
2026-12-31T10:39:44.322Z INFO payments: served request 150 in 12 ms
2026-12-31T10:39:45.322Z INFO storefront: served request 149 in 12 ms
2026-12-31T10:39:45.322Z INFO payments: served request 149 in 12 ms
2026-12-31T10:39:46.322Z INFO storefront: served request 148 in 12 ms
2026-12-31T10:39:46.322Z INFO payments: served request 148 in 12 ms
2026-12-31T10:39:47.322Z INFO storefront: served request 147 in 12 ms
2026-12-31T10:39:47.322Z INFO payments: served request 147 in 12 ms
2026-12-31T10:39:48.322Z INFO storefront: served request 146 in 12 ms
2026-12-31T10:39:48.322Z INFO payments: served request 146 in 12 ms
2026-12-31T10:39:49.322Z INFO storefront: served request 145 in 12 ms
2026-12-31T10:39:49.322Z INFO payments: served request 145 in 12 ms
2026-12-31T10:39:50.322Z INFO storefront: served request 144 in 12 ms
2026-12-31T10:39:50.322Z INFO payments: served request 144 in 12 ms
2026-12-31T10:39:51.322Z INFO storefront: served request 143 in 12 ms
2026-12-31T10:39:51.322Z INFO payments: served request 143 in 12 ms
2026-12-31T10:39:52.322Z INFO storefront: served request 142 in 12 ms
2026-12-31T10:39:52.322Z INFO payments: served request 142 in 12 ms
2026-12-31T10:39:53.322Z INFO storefront: served request 141 in 12 ms
2026-12-31T10:39:53.322Z INFO payments: served request 141 in 12 ms
2026-12-31T10:39:54.322Z INFO storefront: served request 140 in 12 ms
2026-12-31T10:39:54.322Z INFO payments: served request 140 in 12 ms
2026-12-31T10:39:55.322Z INFO storefront: served request 139 in 12 ms
2026-12-31T10:39:55.322Z INFO payments: served request 139 in 12 ms
2026-12-31T10:39:56.322Z INFO storefront: served request 138 in 12 ms
2026-12-31T10:39:56.322Z INFO payments: served request 138 in 12 ms
2026-12-31T10:39:57.322Z INFO storefront: served request 137 in 12 ms
2026-12-31T10:39:57.322Z INFO payments: served request 137 in 12 ms
2026-12-31T10:39:58.322Z INFO storefront: served request 136 in 12 ms
2026-12-31T10:39:58.322Z INFO payments: served request 136 in 12 ms
2026-12-31T10:39:59.322Z INFO storefront: served request 135 in 12 ms
2026-12-31T10:39:59.322Z INFO payments: served request 135 in 12 ms
2026-12-31T10:40:00.322Z INFO storefront: served request 134 in 12 ms
2026-12-31T10:40:00.322Z INFO payments: served request 134 in 12 ms
2026-12-31T10:40:01.322Z INFO storefront: served request 133 in 12 ms
2026-12-31T10:40:01.322Z INFO payments: served request 133 in 12 ms
2026-12-31T10:40:02.322Z INFO storefront: served request 132 in 12 ms
2026-12-31T10:40:02.322Z INFO payments: served request 132 in 12 ms
2026-12-31T10:40:03.322Z INFO storefront: served request 131 in 12 ms
2026-12-31T10:40:03.322Z INFO payments: served request 131 in 12 ms
2026-12-31T10:40:04.322Z INFO storefront: served request 130 in 12 ms
2026-12-31T10:40:04.322Z INFO payments: served request 130 in 12 ms
2026-12-31T10:40:05.322Z INFO storefront: served request 129 in 12 ms
2026-12-31T10:40:05.322Z INFO payments: served request 129 in 12 ms
2026-12-31T10:40:06.322Z INFO storefront: served request 128 in 12 ms
2026-12-31T10:40:06.322Z INFO payments: served request 128 in 12 ms
2026-12-31T10:40:07.322Z INFO storefront: served request 127 in 12 ms
2026-12-31T10:40:07.322Z INFO payments: served request 127 in 12 ms
2026-12-31T10:40:08.322Z INFO storefront: served request 126 in 12 ms
2026-12-31T10:40:08.322Z INFO payments: served request 126 in 12 ms
2026-12-31T10:40:09.322Z INFO storefront: served request 125 in 12 ms
2026-12-31T10:40:09.322Z INFO payments: served request 125 in 12 ms
2026-12-31T10:40:10.322Z INFO storefront: served request 124 in 12 ms
2026-12-31T10:40:10.322Z INFO payments: served request 124 in 12 ms
2026-12-31T10:40:11.322Z INFO storefront: served request 123 in 12 ms
2026-12-31T10:40:11.322Z INFO payments: served request 123 in 12 ms
2026-12-31T10:40:12.322Z INFO storefront: served request 122 in 12 ms
2026-12-31T10:40:12.322Z INFO payments: served request 122 in 12 ms
2026-12-31T10:40:13.322Z INFO storefront: served request 121 in 12 ms
2026-12-31T10:40:13.322Z INFO payments: served request 121 in 12 ms
2026-12-31T10:40:14.322Z INFO storefront: served request 120 in 12 ms
2026-12-31T10:40:14.322Z INFO payments: served request 120 in 12 ms
2026-12-31T10:40:15.322Z INFO storefront: served request 119 in 12 ms
2026-12-31T10:40:15.322Z INFO payments: served request 119 in 12 ms
2026-12-31T10:40:16.322Z INFO storefront: served request 118 in 12 ms
2026-12-31T10:40:16.322Z INFO payments: served request 118 in 12 ms
2026-12-31T10:40:17.322Z INFO storefront: served request 117 in 12 ms
2026-12-31T10:40:17.322Z INFO payments: served request 117 in 12 ms
2026-12-31T10:40:18.322Z INFO storefront: served request 116 in 12 ms
2026-12-31T10:40:18.322Z INFO payments: served request 116 in 12 ms
2026-12-31T10:40:19.322Z INFO storefront: served request 115 in 12 ms
2026-12-31T10:40:19.322Z INFO payments: served request 115 in 12 ms
2026-12-31T10:40:20.322Z INFO storefront: served request 114 in 12 ms
2026-12-31T10:40:20.322Z INFO payments: served request 114 in 12 ms
2026-12-31T10:40:21.322Z INFO storefront: served request 113 in 12 ms
2026-12-31T10:40:21.322Z INFO payments: served request 113 in 12 ms
2026-12-31T10:40:22.322Z INFO storefront: served request 112 in 12 ms
2026-12-31T10:40:22.322Z INFO payments: served request 112 in 12 ms
2026-12-31T10:40:23.322Z INFO storefront: served request 111 in 12 ms
2026-12-31T10:40:23.322Z INFO payments: served request 111 in 12 ms
2026-12-31T10:40:24.322Z INFO storefront: served request 110 in 12 ms
2026-12-31T10:40:24.322Z INFO payments: served request 110 in 12 ms
2026-12-31T10:40:25.322Z INFO storefront: served request 109 in 12 ms
2026-12-31T10:40:25.322Z INFO payments: served request 109 in 12 ms
2026-12-31T10:40:26.322Z INFO storefront: served request 108 in 12 ms
2026-12-31T10:40:26.322Z INFO payments: served request 108 in 12 ms
2026-12-31T10:40:27.322Z INFO storefront: served request 107 in 12 ms
2026-12-31T10:40:27.322Z INFO payments: served request 107 in 12 ms
2026-12-31T10:40:28.322Z INFO storefront: served request 106 in 12 ms
2026-12-31T10:40:28.322Z INFO payments: served request 106 in 12 ms
2026-12-31T10:40:29.322Z INFO storefront: served request 105 in 12 ms
2026-12-31T10:40:29.322Z INFO payments: served request 105 in 12 ms
2026-12-31T10:40:30.322Z INFO storefront: served request 104 in 12 ms
2026-12-31T10:40:30.322Z INFO payments: served request 104 in 12 ms
2026-12-31T10:40:31.322Z INFO storefront: served request 103 in 12 ms
2026-12-31T10:40:31.322Z INFO payments: served request 103 in 12 ms
2026-12-31T10:40:32.322Z INFO storefront: served request 102 in 12 ms
2026-12-31T10:40:32.322Z INFO payments: served request 102 in 12 ms
2026-12-31T10:40:33.322Z INFO storefront: served request 101 in 12 ms
2026-12-31T10:40:33.322Z INFO payments: served request 101 in 12 ms
2026-12-31T10:40:34.322Z INFO storefront: served request 100 in 12 ms
2026-12-31T10:40:34.322Z INFO payments: served request 100 in 12 ms
2026-12-31T10:40:35.322Z INFO storefront: served request 99 in 12 ms
2026-12-31T10:40:35.322Z INFO payments: served request 99 in 12 ms
2026-12-31T10:40:36.322Z INFO storefront: served request 98 in 12 ms
2026-12-31T10:40:36.322Z INFO payments: served request 98 in 12 ms
2026-12-31T10:40:37.322Z INFO storefront: served request 97 in 12 ms
2026-12-31T10:40:37.322Z INFO payments: served request 97 in 12 ms
2026-12-31T10:40:38.322Z INFO storefront: served request 96 in 12 ms
2026-12-31T10:40:38.322Z INFO payments: served request 96 in 12 ms
2026-12-31T10:40:39.322Z INFO storefront: served request 95 in 12 ms
2026-12-31T10:40:39.322Z INFO payments: served request 95 in 12 ms
2026-12-31T10:40:40.322Z INFO storefront: served request 94 in 12 ms
2026-12-31T10:40:40.322Z INFO payments: served request 94 in 12 ms
2026-12-31T10:40:41.322Z INFO storefront: served request 93 in 12 ms
2026-12-31T10:40:41.322Z INFO payments: served request 93 in 12 ms
2026-12-31T10:40:42.322Z INFO storefront: served request 92 in 12 ms
2026-12-31T10:40:42.322Z INFO payments: served request 92 in 12 ms
2026-12-31T10:40:43.322Z INFO storefront: served request 91 in 12 ms
2026-12-31T10:40:43.322Z INFO payments: served request 91 in 12 ms
2026-12-31T10:40:44.322Z INFO storefront: served request 90 in 12 ms
2026-12-31T10:40:44.322Z INFO payments: served request 90 in 12 ms
2026-12-31T10:40:45.322Z INFO storefront: served request 89 in 12 ms
2026-12-31T10:40:45.322Z INFO payments: served request 89 in 12 ms
2026-12-31T10:40:46.322Z INFO storefront: served request 88 in 12 ms
2026-12-31T10:40:46.322Z INFO payments: served request 88 in 12 ms
2026-12-31T10:40:47.322Z INFO storefront: served request 87 in 12 ms
2026-12-31T10:40:47.322Z INFO payments: served request 87 in 12 ms
2026-12-31T10:40:48.322Z INFO storefront: served request 86 in 12 ms
2026-12-31T10:40:48.322Z INFO payments: served request 86 in 12 ms
2026-12-31T10:40:49.322Z INFO storefront: served request 85 in 12 ms
2026-12-31T10:40:49.322Z INFO payments: served request 85 in 12 ms
2026-12-31T10:40:50.322Z INFO storefront: served request 84 in 12 ms
2026-12-31T10:40:50.322Z INFO payments: served request 84 in 12 ms
2026-12-31T10:40:51.322Z INFO storefront: served request 83 in 12 ms
2026-12-31T10:40:51.322Z INFO payments: served request 83 in 12 ms
2026-12-31T10:40:52.322Z INFO storefront: served request 82 in 12 ms
2026-12-31T10:40:52.322Z INFO payments: served request 82 in 12 ms
2026-12-31T10:40:53.322Z INFO storefront: served request 81 in 12 ms
2026-12-31T10:40:53.322Z INFO payments: served request 81 in 12 ms
2026-12-31T10:40:54.322Z INFO storefront: served request 80 in 12 ms
2026-12-31T10:40:54.322Z INFO payments: served request 80 in 12 ms
2026-12-31T10:40:55.322Z INFO storefront: served request 79 in 12 ms
2026-12-31T10:40:55.322Z INFO payments: served request 79 in 12 ms
2026-12-31T10:40:56.322Z INFO storefront: served request 78 in 12 ms
2026-12-31T10:40:56.322Z INFO payments: served request 78 in 12 ms
2026-12-31T10:40:57.322Z INFO storefront: served request 77 in 12 ms
2026-12-31T10:40:57.322Z INFO payments: served request 77 in 12 ms
2026-12-31T10:40:58.322Z INFO storefront: served request 76 in 12 ms
2026-12-31T10:40:58.322Z INFO payments: served request 76 in 12 ms
2026-12-31T10:40:59.322Z INFO storefront: served request 75 in 12 ms
2026-12-31T10:40:59.322Z INFO payments: served request 75 in 12 ms
2026-12-31T10:41:00.322Z INFO storefront: served request 74 in 12 ms
2026-12-31T10:41:00.322Z INFO payments: served request 74 in 12 ms
2026-12-31T10:41:01.322Z INFO storefront: served request 73 in 12 ms
2026-12-31T10:41:01.322Z INFO payments: served request 73 in 12 ms
2026-12-31T10:41:02.322Z INFO storefront: served request 72 in 12 ms
2026-12-31T10:41:02.322Z INFO payments: served request 72 in 12 ms
2026-12-31T10:41:03.322Z INFO storefront: served request 71 in 12 ms
2026-12-31T10:41:03.322Z INFO payments: served request 71 in 12 ms
2026-12-31T10:41:04.322Z INFO storefront: served request 70 in 12 ms
2026-12-31T10:41:04.322Z INFO payments: served request 70 in 12 ms
2026-12-31T10:41:05.322Z INFO storefront: served request 69 in 12 ms
2026-12-31T10:41:05.322Z INFO payments: served request 69 in 12 ms
2026-12-31T10:41:06.322Z INFO storefront: served request 68 in 12 ms
2026-12-31T10:41:06.322Z INFO payments: served request 68 in 12 ms
2026-12-31T10:41:07.322Z INFO storefront: served request 67 in 12 ms
2026-12-31T10:41:07.322Z INFO payments: served request 67 in 12 ms
2026-12-31T10:41:08.322Z INFO storefront: served request 66 in 12 ms
2026-12-31T10:41:08.322Z INFO payments: served request 66 in 12 ms
2026-12-31T10:41:09.322Z INFO storefront: served request 65 in 12 ms
2026-12-31T10:41:09.322Z INFO payments: served request 65 in 12 ms
2026-12-31T10:41:10.322Z INFO storefront: served request 64 in 12 ms
2026-12-31T10:41:10.322Z INFO payments: served request 64 in 12 ms
2026-12-31T10:41:11.322Z INFO storefront: served request 63 in 12 ms
2026-12-31T10:41:11.322Z INFO payments: served request 63 in 12 ms
2026-12-31T10:41:12.322Z INFO storefront: served request 62 in 12 ms
2026-12-31T10:41:12.322Z INFO payments: served request 62 in 12 ms
2026-12-31T10:41:13.322Z INFO storefront: served request 61 in 12 ms
2026-12-31T10:41:13.322Z INFO payments: served request 61 in 12 ms
2026-12-31T10:41:14.322Z INFO storefront: served request 60 in 12 ms
2026-12-31T10:41:14.322Z INFO payments: served request 60 in 12 ms
2026-12-31T10:41:15.322Z INFO storefront: served request 59 in 12 ms
2026-12-31T10:41:15.322Z INFO payments: served request 59 in 12 ms
2026-12-31T10:41:15.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:15.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:16.322Z INFO storefront: served request 58 in 12 ms
2026-12-31T10:41:16.322Z INFO payments: served request 58 in 12 ms
2026-12-31T10:41:16.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:16.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:17.322Z INFO storefront: served request 57 in 12 ms
2026-12-31T10:41:17.322Z INFO payments: served request 57 in 12 ms
2026-12-31T10:41:17.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:17.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:18.322Z INFO storefront: served request 56 in 12 ms
2026-12-31T10:41:18.322Z INFO payments: served request 56 in 12 ms
2026-12-31T10:41:18.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:18.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:19.322Z INFO storefront: served request 55 in 12 ms
2026-12-31T10:41:19.322Z INFO payments: served request 55 in 12 ms
2026-12-31T10:41:19.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:19.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:20.322Z INFO storefront: served request 54 in 12 ms
2026-12-31T10:41:20.322Z INFO payments: served request 54 in 12 ms
2026-12-31T10:41:20.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:20.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:21.322Z INFO storefront: served request 53 in 12 ms
2026-12-31T10:41:21.322Z INFO payments: served request 53 in 12 ms
2026-12-31T10:41:21.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:21.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:22.322Z INFO storefront: served request 52 in 12 ms
2026-12-31T10:41:22.322Z INFO payments: served request 52 in 12 ms
2026-12-31T10:41:22.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:22.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:23.322Z INFO storefront: served request 51 in 12 ms
2026-12-31T10:41:23.322Z INFO payments: served request 51 in 12 ms
2026-12-31T10:41:23.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:23.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:24.322Z INFO storefront: served request 50 in 12 ms
2026-12-31T10:41:24.322Z INFO payments: served request 50 in 12 ms
2026-12-31T10:41:24.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:24.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:25.322Z INFO storefront: served request 49 in 12 ms
2026-12-31T10:41:25.322Z INFO payments: served request 49 in 12 ms
2026-12-31T10:41:25.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:25.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:26.322Z INFO storefront: served request 48 in 12 ms
2026-12-31T10:41:26.322Z INFO payments: served request 48 in 12 ms
2026-12-31T10:41:26.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:26.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:27.322Z INFO storefront: served request 47 in 12 ms
2026-12-31T10:41:27.322Z INFO payments: served request 47 in 12 ms
2026-12-31T10:41:27.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:27.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:28.322Z INFO storefront: served request 46 in 12 ms
2026-12-31T10:41:28.322Z INFO payments: served request 46 in 12 ms
2026-12-31T10:41:28.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:28.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:29.322Z INFO storefront: served request 45 in 12 ms
2026-12-31T10:41:29.322Z INFO payments: served request 45 in 12 ms
2026-12-31T10:41:29.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:29.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:30.322Z INFO storefront: served request 44 in 12 ms
2026-12-31T10:41:30.322Z INFO payments: served request 44 in 12 ms
2026-12-31T10:41:30.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:30.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:31.322Z INFO storefront: served request 43 in 12 ms
2026-12-31T10:41:31.322Z INFO payments: served request 43 in 12 ms
2026-12-31T10:41:31.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:31.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:32.322Z INFO storefront: served request 42 in 12 ms
2026-12-31T10:41:32.322Z INFO payments: served request 42 in 12 ms
2026-12-31T10:41:32.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:32.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:33.322Z INFO storefront: served request 41 in 12 ms
2026-12-31T10:41:33.322Z INFO payments: served request 41 in 12 ms
2026-12-31T10:41:33.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:33.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:34.322Z INFO storefront: served request 40 in 12 ms
2026-12-31T10:41:34.322Z INFO payments: served request 40 in 12 ms
2026-12-31T10:41:34.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:34.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:35.322Z INFO storefront: served request 39 in 12 ms
2026-12-31T10:41:35.322Z INFO payments: served request 39 in 12 ms
2026-12-31T10:41:35.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:35.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:36.322Z INFO storefront: served request 38 in 12 ms
2026-12-31T10:41:36.322Z INFO payments: served request 38 in 12 ms
2026-12-31T10:41:36.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:36.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:37.322Z INFO storefront: served request 37 in 12 ms
2026-12-31T10:41:37.322Z INFO payments: served request 37 in 12 ms
2026-12-31T10:41:37.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:37.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:38.322Z INFO storefront: served request 36 in 12 ms
2026-12-31T10:41:38.322Z INFO payments: served request 36 in 12 ms
2026-12-31T10:41:38.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:38.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:39.322Z INFO storefront: served request 35 in 12 ms
2026-12-31T10:41:39.322Z INFO payments: served request 35 in 12 ms
2026-12-31T10:41:39.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:39.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:40.322Z INFO storefront: served request 34 in 12 ms
2026-12-31T10:41:40.322Z INFO payments: served request 34 in 12 ms
2026-12-31T10:41:40.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:40.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:41.322Z INFO storefront: served request 33 in 12 ms
2026-12-31T10:41:41.322Z INFO payments: served request 33 in 12 ms
2026-12-31T10:41:41.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:41.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:42.322Z INFO storefront: served request 32 in 12 ms
2026-12-31T10:41:42.322Z INFO payments: served request 32 in 12 ms
2026-12-31T10:41:42.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:42.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:43.322Z INFO storefront: served request 31 in 12 ms
2026-12-31T10:41:43.322Z INFO payments: served request 31 in 12 ms
2026-12-31T10:41:43.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:43.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:44.322Z INFO storefront: served request 30 in 12 ms
2026-12-31T10:41:44.322Z INFO payments: served request 30 in 12 ms
2026-12-31T10:41:44.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:44.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:45.322Z INFO storefront: served request 29 in 12 ms
2026-12-31T10:41:45.322Z INFO payments: served request 29 in 12 ms
2026-12-31T10:41:45.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:45.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:46.322Z INFO storefront: served request 28 in 12 ms
2026-12-31T10:41:46.322Z INFO payments: served request 28 in 12 ms
2026-12-31T10:41:46.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:46.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:47.322Z INFO storefront: served request 27 in 12 ms
2026-12-31T10:41:47.322Z INFO payments: served request 27 in 12 ms
2026-12-31T10:41:47.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:47.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:48.322Z INFO storefront: served request 26 in 12 ms
2026-12-31T10:41:48.322Z INFO payments: served request 26 in 12 ms
2026-12-31T10:41:48.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:48.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:49.322Z INFO storefront: served request 25 in 12 ms
2026-12-31T10:41:49.322Z INFO payments: served request 25 in 12 ms
2026-12-31T10:41:49.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:49.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:50.322Z INFO storefront: served request 24 in 12 ms
2026-12-31T10:41:50.322Z INFO payments: served request 24 in 12 ms
2026-12-31T10:41:50.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:50.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:51.322Z INFO storefront: served request 23 in 12 ms
2026-12-31T10:41:51.322Z INFO payments: served request 23 in 12 ms
2026-12-31T10:41:51.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:51.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:52.322Z INFO storefront: served request 22 in 12 ms
2026-12-31T10:41:52.322Z INFO payments: served request 22 in 12 ms
2026-12-31T10:41:52.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:52.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:53.322Z INFO storefront: served request 21 in 12 ms
2026-12-31T10:41:53.322Z INFO payments: served request 21 in 12 ms
2026-12-31T10:41:53.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:53.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:54.322Z INFO storefront: served request 20 in 12 ms
2026-12-31T10:41:54.322Z INFO payments: served request 20 in 12 ms
2026-12-31T10:41:54.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:54.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:55.322Z INFO storefront: served request 19 in 12 ms
2026-12-31T10:41:55.322Z INFO payments: served request 19 in 12 ms
2026-12-31T10:41:55.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:55.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:56.322Z INFO storefront: served request 18 in 12 ms
2026-12-31T10:41:56.322Z INFO payments: served request 18 in 12 ms
2026-12-31T10:41:56.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:56.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:57.322Z INFO storefront: served request 17 in 12 ms
2026-12-31T10:41:57.322Z INFO payments: served request 17 in 12 ms
2026-12-31T10:41:57.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:57.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:58.322Z INFO storefront: served request 16 in 12 ms
2026-12-31T10:41:58.322Z INFO payments: served request 16 in 12 ms
2026-12-31T10:41:58.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:58.322Z ERROR payments: connection pool exhausted
2026-12-31T10:41:59.322Z INFO storefront: served request 15 in 12 ms
2026-12-31T10:41:59.322Z INFO payments: served request 15 in 12 ms
2026-12-31T10:41:59.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:59.322Z ERROR payments: connection pool exhausted
2026-12-31T10:42:00.322Z INFO storefront: served request 14 in 12 ms
2026-12-31T10:42:00.322Z INFO payments: served request 14 in 12 ms
2026-12-31T10:42:00.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:00.322Z ERROR payments: connection pool exhausted
2026-12-31T10:42:01.322Z INFO storefront: served request 13 in 12 ms
2026-12-31T10:42:01.322Z INFO payments: served request 13 in 12 ms
2026-12-31T10:42:01.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:01.322Z ERROR payments: connection pool exhausted
2026-12-31T10:42:02.322Z INFO storefront: served request 12 in 12 ms
2026-12-31T10:42:02.322Z INFO payments: served request 12 in 12 ms
2026-12-31T10:42:02.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:02.322Z ERROR payments: connection pool exhausted
2026-12-31T10:42:03.322Z INFO storefront: served request 11 in 12 ms
2026-12-31T10:42:03.322Z INFO payments: served request 11 in 12 ms
2026-12-31T10:42:03.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:03.322Z ERROR payments: connection pool exhausted
2026-12-31T10:42:04.322Z INFO storefront: served request 10 in 12 ms
2026-12-31T10:42:04.322Z INFO payments: served request 10 in 12 ms
2026-12-31T10:42:04.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:04.322Z ERROR payments: connection pool exhausted
2026-12-31T10:42:05.322Z INFO storefront: served request 9 in 12 ms
2026-12-31T10:42:05.322Z INFO payments: served request 9 in 12 ms
2026-12-31T10:42:05.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:05.322Z ERROR payments: connection pool exhausted
2026-12-31T10:42:06.322Z INFO storefront: served request 8 in 12 ms
2026-12-31T10:42:06.322Z INFO payments: served request 8 in 12 ms
2026-12-31T10:42:06.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:06.322Z ERROR payments: connection pool exhausted
2026-12-31T10:42:07.322Z INFO storefront: served request 7 in 12 ms
2026-12-31T10:42:07.322Z INFO payments: served request 7 in 12 ms
2026-12-31T10:42:07.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:07.322Z ERROR payments: connection pool exhausted
2026-12-31T10:42:08.322Z INFO storefront: served request 6 in 12 ms
2026-12-31T10:42:08.322Z INFO payments: served request 6 in 12 ms
2026-12-31T10:42:08.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:08.322Z ERROR payments: connection pool exhausted
2026-12-31T10:42:09.322Z INFO storefront: served request 5 in 12 ms
2026-12-31T10:42:09.322Z INFO payments: served request 5 in 12 ms
2026-12-31T10:42:09.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:09.322Z ERROR payments: connection pool exhausted
2026-12-31T10:42:10.322Z INFO storefront: served request 4 in 12 ms
2026-12-31T10:42:10.322Z INFO payments: served request 4 in 12 ms
2026-12-31T10:42:10.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:10.322Z ERROR payments: connection pool exhausted
2026-12-31T10:42:11.322Z INFO storefront: served request 3 in 12 ms
2026-12-31T10:42:11.322Z INFO payments: served request 3 in 12 ms
2026-12-31T10:42:11.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:11.322Z ERROR payments: connection pool exhausted',NULL,NULL,1.79871373646767187116e+09);
INSERT INTO "evidence" VALUES('incident-d88aa36fa0cd4a85bfe3620a776d6613',3,'changes','2026-12-31T09:37:15Z to 2026-12-31T10:42:16Z','empty','No changes were seen from 2026-12-31T09:37:15Z to 2026-12-31T10:42:16Z.',NULL,NULL,NULL,1.79871373648898887631e+09);
INSERT INTO "evidence" VALUES('incident-d88aa36fa0cd4a85bfe3620a776d6613',4,'search_logs','logs of payments
logs of storefront','ok','payments logged ×57: "connection pool exhausted"
storefront logged ×57: "call to payments failed: 500"
A pool of payments has run dry since 10:41:15 UTC: "connection pool exhausted".','payments logged ×57: "connection pool exhausted"
storefront logged ×57: "call to payments failed: 500"
A pool of payments has run dry since 10:41:15 UTC: "connection pool exhausted".
logs of payments
connection pool exhausted
logs of storefront
call to payments failed: 500',NULL,NULL,1.79871373650881671898e+09);
INSERT INTO "evidence" VALUES('incident-d88aa36fa0cd4a85bfe3620a776d6613',5,'find_suspects','the inspectors'' needs','ok','Inspected 2 components by 0 series; 3 findings.
A pool of payments has run dry since 10:41:15 UTC: "connection pool exhausted". payments and storefront have errors.
payments, resource.pool: A pool of payments has run dry since 10:41:15 UTC: "connection pool exhausted".
payments, code.errors: payments logs a new error ×57 since 10:41:15 UTC: "connection pool exhausted".
storefront, code.errors: storefront logs a new error ×57 since 10:41:15 UTC: "call to payments failed: 500".','Inspected 2 components by 0 series; 3 findings.
A pool of payments has run dry since 10:41:15 UTC: "connection pool exhausted". payments and storefront have errors.
payments, resource.pool: A pool of payments has run dry since 10:41:15 UTC: "connection pool exhausted".
payments, code.errors: payments logs a new error ×57 since 10:41:15 UTC: "connection pool exhausted".
storefront, code.errors: storefront logs a new error ×57 since 10:41:15 UTC: "call to payments failed: 500".
storefront calls payments',NULL,NULL,1.79871373653664517406e+09);
INSERT INTO "evidence" VALUES('incident-d88aa36fa0cd4a85bfe3620a776d6613',6,'submit_report','{"summary": "payments is failing.", "cause": "It began in payments.", "service": "payments", "confidence": "medium", "claims": [{"text": "payments logs errors.", "evidence": ["E2"]}], "next_steps": ["Restart"]}','ok','Accepted.',NULL,NULL,NULL,1.79871374058146238326e+09);
INSERT INTO "evidence" VALUES('incident-d88aa36fa0cd4a85bfe3620a776d6613',7,'restart','{"service": "payments"}','ok','Proposal 1 waits for a person''s approval, and has its own card. It has not run yet.
touch restarted-payments',NULL,NULL,NULL,1.79871374127488613129e+09);
INSERT INTO "evidence" VALUES('incident-d88aa36fa0cd4a85bfe3620a776d6613',8,'restart','touch restarted-payments','ok','touch exited with status 0.',NULL,NULL,NULL,1.79871374186705303187e+09);
INSERT INTO "evidence" VALUES('slack-C0GENERAL-1798713745.000015',1,'read_document','{"path": "notes.txt"}','ok','notes.txt: 1 line(s).
The pool holds 20 connections.',NULL,NULL,NULL,1.79871374738510346417e+09);
INSERT INTO "evidence" VALUES('slack-C0GENERAL-1798713745.000015',2,'search_logs','logs from 2026-12-31T10:12:28Z to 2026-12-31T10:42:28Z','ok','57 errors and 0 warnings in 655 log records from 2026-12-31T10:12:28Z to 2026-12-31T10:42:28Z. 2 kinds, with one example of each.
There are no earlier logs to compare with, so nothing is marked new.
ERROR storefront ×57 10:41:15–10:42:11: call to payments failed: 500
INFO storefront ×598 10:32:14–10:42:11: served request 600 in 12 ms','There are no earlier logs to compare with, so nothing is marked new.
2 of 2 templates:
ERROR storefront ×57 2026-12-31 10:41:15–2026-12-31 10:42:11: call to payments failed: 500
INFO storefront ×598 2026-12-31 10:32:14–2026-12-31 10:42:11: served request 600 in 12 ms

All records:
2026-12-31T10:32:14.322Z INFO storefront: served request 600 in 12 ms
2026-12-31T10:32:15.322Z INFO storefront: served request 599 in 12 ms
2026-12-31T10:32:16.322Z INFO storefront: served request 598 in 12 ms
2026-12-31T10:32:17.322Z INFO storefront: served request 597 in 12 ms
2026-12-31T10:32:18.322Z INFO storefront: served request 596 in 12 ms
2026-12-31T10:32:19.322Z INFO storefront: served request 595 in 12 ms
2026-12-31T10:32:20.322Z INFO storefront: served request 594 in 12 ms
2026-12-31T10:32:21.322Z INFO storefront: served request 593 in 12 ms
2026-12-31T10:32:22.322Z INFO storefront: served request 592 in 12 ms
2026-12-31T10:32:23.322Z INFO storefront: served request 591 in 12 ms
2026-12-31T10:32:24.322Z INFO storefront: served request 590 in 12 ms
2026-12-31T10:32:25.322Z INFO storefront: served request 589 in 12 ms
2026-12-31T10:32:26.322Z INFO storefront: served request 588 in 12 ms
2026-12-31T10:32:27.322Z INFO storefront: served request 587 in 12 ms
2026-12-31T10:32:28.322Z INFO storefront: served request 586 in 12 ms
2026-12-31T10:32:29.322Z INFO storefront: served request 585 in 12 ms
2026-12-31T10:32:30.322Z INFO storefront: served request 584 in 12 ms
2026-12-31T10:32:31.322Z INFO storefront: served request 583 in 12 ms
2026-12-31T10:32:32.322Z INFO storefront: served request 582 in 12 ms
2026-12-31T10:32:33.322Z INFO storefront: served request 581 in 12 ms
2026-12-31T10:32:34.322Z INFO storefront: served request 580 in 12 ms
2026-12-31T10:32:35.322Z INFO storefront: served request 579 in 12 ms
2026-12-31T10:32:36.322Z INFO storefront: served request 578 in 12 ms
2026-12-31T10:32:37.322Z INFO storefront: served request 577 in 12 ms
2026-12-31T10:32:38.322Z INFO storefront: served request 576 in 12 ms
2026-12-31T10:32:39.322Z INFO storefront: served request 575 in 12 ms
2026-12-31T10:32:40.322Z INFO storefront: served request 574 in 12 ms
2026-12-31T10:32:41.322Z INFO storefront: served request 573 in 12 ms
2026-12-31T10:32:42.322Z INFO storefront: served request 572 in 12 ms
2026-12-31T10:32:43.322Z INFO storefront: served request 571 in 12 ms
2026-12-31T10:32:44.322Z INFO storefront: served request 570 in 12 ms
2026-12-31T10:32:45.322Z INFO storefront: served request 569 in 12 ms
2026-12-31T10:32:46.322Z INFO storefront: served request 568 in 12 ms
2026-12-31T10:32:47.322Z INFO storefront: served request 567 in 12 ms
2026-12-31T10:32:48.322Z INFO storefront: served request 566 in 12 ms
2026-12-31T10:32:49.322Z INFO storefront: served request 565 in 12 ms
2026-12-31T10:32:50.322Z INFO storefront: served request 564 in 12 ms
2026-12-31T10:32:51.322Z INFO storefront: served request 563 in 12 ms
2026-12-31T10:32:52.322Z INFO storefront: served request 562 in 12 ms
2026-12-31T10:32:53.322Z INFO storefront: served request 561 in 12 ms
2026-12-31T10:32:54.322Z INFO storefront: served request 560 in 12 ms
2026-12-31T10:32:55.322Z INFO storefront: served request 559 in 12 ms
2026-12-31T10:32:56.322Z INFO storefront: served request 558 in 12 ms
2026-12-31T10:32:57.322Z INFO storefront: served request 557 in 12 ms
2026-12-31T10:32:58.322Z INFO storefront: served request 556 in 12 ms
2026-12-31T10:32:59.322Z INFO storefront: served request 555 in 12 ms
2026-12-31T10:33:00.322Z INFO storefront: served request 554 in 12 ms
2026-12-31T10:33:01.322Z INFO storefront: served request 553 in 12 ms
2026-12-31T10:33:02.322Z INFO storefront: served request 552 in 12 ms
2026-12-31T10:33:03.322Z INFO storefront: served request 551 in 12 ms
2026-12-31T10:33:04.322Z INFO storefront: served request 550 in 12 ms
2026-12-31T10:33:05.322Z INFO storefront: served request 549 in 12 ms
2026-12-31T10:33:06.322Z INFO storefront: served request 548 in 12 ms
2026-12-31T10:33:07.322Z INFO storefront: served request 547 in 12 ms
2026-12-31T10:33:08.322Z INFO storefront: served request 546 in 12 ms
2026-12-31T10:33:09.322Z INFO storefront: served request 545 in 12 ms
2026-12-31T10:33:10.322Z INFO storefront: served request 544 in 12 ms
2026-12-31T10:33:11.322Z INFO storefront: served request 543 in 12 ms
2026-12-31T10:33:12.322Z INFO storefront: served request 542 in 12 ms
2026-12-31T10:33:13.322Z INFO storefront: served request 541 in 12 ms
2026-12-31T10:33:14.322Z INFO storefront: served request 540 in 12 ms
2026-12-31T10:33:15.322Z INFO storefront: served request 539 in 12 ms
2026-12-31T10:33:16.322Z INFO storefront: served request 538 in 12 ms
2026-12-31T10:33:17.322Z INFO storefront: served request 537 in 12 ms
2026-12-31T10:33:18.322Z INFO storefront: served request 536 in 12 ms
2026-12-31T10:33:19.322Z INFO storefront: served request 535 in 12 ms
2026-12-31T10:33:20.322Z INFO storefront: served request 534 in 12 ms
2026-12-31T10:33:21.322Z INFO storefront: served request 533 in 12 ms
2026-12-31T10:33:22.322Z INFO storefront: served request 532 in 12 ms
2026-12-31T10:33:23.322Z INFO storefront: served request 531 in 12 ms
2026-12-31T10:33:24.322Z INFO storefront: served request 530 in 12 ms
2026-12-31T10:33:25.322Z INFO storefront: served request 529 in 12 ms
2026-12-31T10:33:26.322Z INFO storefront: served request 528 in 12 ms
2026-12-31T10:33:27.322Z INFO storefront: served request 527 in 12 ms
2026-12-31T10:33:28.322Z INFO storefront: served request 526 in 12 ms
2026-12-31T10:33:29.322Z INFO storefront: served request 525 in 12 ms
2026-12-31T10:33:30.322Z INFO storefront: served request 524 in 12 ms
2026-12-31T10:33:31.322Z INFO storefront: served request 523 in 12 ms
2026-12-31T10:33:32.322Z INFO storefront: served request 522 in 12 ms
2026-12-31T10:33:33.322Z INFO storefront: served request 521 in 12 ms
2026-12-31T10:33:34.322Z INFO storefront: served request 520 in 12 ms
2026-12-31T10:33:35.322Z INFO storefront: served request 519 in 12 ms
2026-12-31T10:33:36.322Z INFO storefront: served request 518 in 12 ms
2026-12-31T10:33:37.322Z INFO storefront: served request 517 in 12 ms
2026-12-31T10:33:38.322Z INFO storefront: served request 516 in 12 ms
2026-12-31T10:33:39.322Z INFO storefront: served request 515 in 12 ms
2026-12-31T10:33:40.322Z INFO storefront: served request 514 in 12 ms
2026-12-31T10:33:41.322Z INFO storefront: served request 513 in 12 ms
2026-12-31T10:33:42.322Z INFO storefront: served request 512 in 12 ms
2026-12-31T10:33:43.322Z INFO storefront: served request 511 in 12 ms
2026-12-31T10:33:44.322Z INFO storefront: served request 510 in 12 ms
2026-12-31T10:33:45.322Z INFO storefront: served request 509 in 12 ms
2026-12-31T10:33:46.322Z INFO storefront: served request 508 in 12 ms
2026-12-31T10:33:47.322Z INFO storefront: served request 507 in 12 ms
2026-12-31T10:33:48.322Z INFO storefront: served request 506 in 12 ms
2026-12-31T10:33:49.322Z INFO storefront: served request 505 in 12 ms
2026-12-31T10:33:50.322Z INFO storefront: served request 504 in 12 ms
2026-12-31T10:33:51.322Z INFO storefront: served request 503 in 12 ms
2026-12-31T10:33:52.322Z INFO storefront: served request 502 in 12 ms
2026-12-31T10:33:53.322Z INFO storefront: served request 501 in 12 ms
2026-12-31T10:33:54.322Z INFO storefront: served request 500 in 12 ms
2026-12-31T10:33:55.322Z INFO storefront: served request 499 in 12 ms
2026-12-31T10:33:56.322Z INFO storefront: served request 498 in 12 ms
2026-12-31T10:33:57.322Z INFO storefront: served request 497 in 12 ms
2026-12-31T10:33:58.322Z INFO storefront: served request 496 in 12 ms
2026-12-31T10:33:59.322Z INFO storefront: served request 495 in 12 ms
2026-12-31T10:34:00.322Z INFO storefront: served request 494 in 12 ms
2026-12-31T10:34:01.322Z INFO storefront: served request 493 in 12 ms
2026-12-31T10:34:02.322Z INFO storefront: served request 492 in 12 ms
2026-12-31T10:34:03.322Z INFO storefront: served request 491 in 12 ms
2026-12-31T10:34:04.322Z INFO storefront: served request 490 in 12 ms
2026-12-31T10:34:05.322Z INFO storefront: served request 489 in 12 ms
2026-12-31T10:34:06.322Z INFO storefront: served request 488 in 12 ms
2026-12-31T10:34:07.322Z INFO storefront: served request 487 in 12 ms
2026-12-31T10:34:08.322Z INFO storefront: served request 486 in 12 ms
2026-12-31T10:34:09.322Z INFO storefront: served request 485 in 12 ms
2026-12-31T10:34:10.322Z INFO storefront: served request 484 in 12 ms
2026-12-31T10:34:11.322Z INFO storefront: served request 483 in 12 ms
2026-12-31T10:34:12.322Z INFO storefront: served request 482 in 12 ms
2026-12-31T10:34:13.322Z INFO storefront: served request 481 in 12 ms
2026-12-31T10:34:14.322Z INFO storefront: served request 480 in 12 ms
2026-12-31T10:34:15.322Z INFO storefront: served request 479 in 12 ms
2026-12-31T10:34:16.322Z INFO storefront: served request 478 in 12 ms
2026-12-31T10:34:17.322Z INFO storefront: served request 477 in 12 ms
2026-12-31T10:34:18.322Z INFO storefront: served request 476 in 12 ms
2026-12-31T10:34:19.322Z INFO storefront: served request 475 in 12 ms
2026-12-31T10:34:20.322Z INFO storefront: served request 474 in 12 ms
2026-12-31T10:34:21.322Z INFO storefront: served request 473 in 12 ms
2026-12-31T10:34:22.322Z INFO storefront: served request 472 in 12 ms
2026-12-31T10:34:23.322Z INFO storefront: served request 471 in 12 ms
2026-12-31T10:34:24.322Z INFO storefront: served request 470 in 12 ms
2026-12-31T10:34:25.322Z INFO storefront: served request 469 in 12 ms
2026-12-31T10:34:26.322Z INFO storefront: served request 468 in 12 ms
2026-12-31T10:34:27.322Z INFO storefront: served request 467 in 12 ms
2026-12-31T10:34:28.322Z INFO storefront: served request 466 in 12 ms
2026-12-31T10:34:29.322Z INFO storefront: served request 465 in 12 ms
2026-12-31T10:34:30.322Z INFO storefront: served request 464 in 12 ms
2026-12-31T10:34:31.322Z INFO storefront: served request 463 in 12 ms
2026-12-31T10:34:32.322Z INFO storefront: served request 462 in 12 ms
2026-12-31T10:34:33.322Z INFO storefront: served request 461 in 12 ms
2026-12-31T10:34:34.322Z INFO storefront: served request 460 in 12 ms
2026-12-31T10:34:35.322Z INFO storefront: served request 459 in 12 ms
2026-12-31T10:34:36.322Z INFO storefront: served request 458 in 12 ms
2026-12-31T10:34:37.322Z INFO storefront: served request 457 in 12 ms
2026-12-31T10:34:38.322Z INFO storefront: served request 456 in 12 ms
2026-12-31T10:34:39.322Z INFO storefront: served request 455 in 12 ms
2026-12-31T10:34:40.322Z INFO storefront: served request 454 in 12 ms
2026-12-31T10:34:41.322Z INFO storefront: served request 453 in 12 ms
2026-12-31T10:34:42.322Z INFO storefront: served request 452 in 12 ms
2026-12-31T10:34:43.322Z INFO storefront: served request 451 in 12 ms
2026-12-31T10:34:44.322Z INFO storefront: served request 450 in 12 ms
2026-12-31T10:34:45.322Z INFO storefront: served request 449 in 12 ms
2026-12-31T10:34:46.322Z INFO storefront: served request 448 in 12 ms
2026-12-31T10:34:47.322Z INFO storefront: served request 447 in 12 ms
2026-12-31T10:34:48.322Z INFO storefront: served request 446 in 12 ms
2026-12-31T10:34:49.322Z INFO storefront: served request 445 in 12 ms
2026-12-31T10:34:50.322Z INFO storefront: served request 444 in 12 ms
2026-12-31T10:34:51.322Z INFO storefront: served request 443 in 12 ms
2026-12-31T10:34:52.322Z INFO storefront: served request 442 in 12 ms
2026-12-31T10:34:53.322Z INFO storefront: served request 441 in 12 ms
2026-12-31T10:34:54.322Z INFO storefront: served request 440 in 12 ms
2026-12-31T10:34:55.322Z INFO storefront: served request 439 in 12 ms
2026-12-31T10:34:56.322Z INFO storefront: served request 438 in 12 ms
2026-12-31T10:34:57.322Z INFO storefront: served request 437 in 12 ms
2026-12-31T10:34:58.322Z INFO storefront: served request 436 in 12 ms
2026-12-31T10:34:59.322Z INFO storefront: served request 435 in 12 ms
2026-12-31T10:35:00.322Z INFO storefront: served request 434 in 12 ms
2026-12-31T10:35:01.322Z INFO storefront: served request 433 in 12 ms
2026-12-31T10:35:02.322Z INFO storefront: served request 432 in 12 ms
2026-12-31T10:35:03.322Z INFO storefront: served request 431 in 12 ms
2026-12-31T10:35:04.322Z INFO storefront: served request 430 in 12 ms
2026-12-31T10:35:05.322Z INFO storefront: served request 429 in 12 ms
2026-12-31T10:35:06.322Z INFO storefront: served request 428 in 12 ms
2026-12-31T10:35:07.322Z INFO storefront: served request 427 in 12 ms
2026-12-31T10:35:08.322Z INFO storefront: served request 426 in 12 ms
2026-12-31T10:35:09.322Z INFO storefront: served request 425 in 12 ms
2026-12-31T10:35:10.322Z INFO storefront: served request 424 in 12 ms
2026-12-31T10:35:11.322Z INFO storefront: served request 423 in 12 ms
2026-12-31T10:35:12.322Z INFO storefront: served request 422 in 12 ms
2026-12-31T10:35:13.322Z INFO storefront: served request 421 in 12 ms
2026-12-31T10:35:14.322Z INFO storefront: served request 420 in 12 ms
2026-12-31T10:35:15.322Z INFO storefront: served request 419 in 12 ms
2026-12-31T10:35:16.322Z INFO storefront: served request 418 in 12 ms
2026-12-31T10:35:17.322Z INFO storefront: served request 417 in 12 ms
2026-12-31T10:35:18.322Z INFO storefront: served request 416 in 12 ms
2026-12-31T10:35:19.322Z INFO storefront: served request 415 in 12 ms
2026-12-31T10:35:20.322Z INFO storefront: served request 414 in 12 ms
2026-12-31T10:35:21.322Z INFO storefront: served request 413 in 12 ms
2026-12-31T10:35:22.322Z INFO storefront: served request 412 in 12 ms
2026-12-31T10:35:23.322Z INFO storefront: served request 411 in 12 ms
2026-12-31T10:35:24.322Z INFO storefront: served request 410 in 12 ms
2026-12-31T10:35:25.322Z INFO storefront: served request 409 in 12 ms
2026-12-31T10:35:26.322Z INFO storefront: served request 408 in 12 ms
2026-12-31T10:35:27.322Z INFO storefront: served request 407 in 12 ms
2026-12-31T10:35:28.322Z INFO storefront: served request 406 in 12 ms
2026-12-31T10:35:29.322Z INFO storefront: served request 405 in 12 ms
2026-12-31T10:35:30.322Z INFO storefront: served request 404 in 12 ms
2026-12-31T10:35:31.322Z INFO storefront: served request 403 in 12 ms
2026-12-31T10:35:32.322Z INFO storefront: served request 402 in 12 ms
2026-12-31T10:35:33.322Z INFO storefront: served request 401 in 12 ms
2026-12-31T10:35:34.322Z INFO storefront: served request 400 in 12 ms
2026-12-31T10:35:35.322Z INFO storefront: served request 399 in 12 ms
2026-12-31T10:35:36.322Z INFO storefront: served request 398 in 12 ms
2026-12-31T10:35:37.322Z INFO storefront: served request 397 in 12 ms
2026-12-31T10:35:38.322Z INFO storefront: served request 396 in 12 ms
2026-12-31T10:35:39.322Z INFO storefront: served request 395 in 12 ms
2026-12-31T10:35:40.322Z INFO storefront: served request 394 in 12 ms
2026-12-31T10:35:41.322Z INFO storefront: served request 393 in 12 ms
2026-12-31T10:35:42.322Z INFO storefront: served request 392 in 12 ms
2026-12-31T10:35:43.322Z INFO storefront: served request 391 in 12 ms
2026-12-31T10:35:44.322Z INFO storefront: served request 390 in 12 ms
2026-12-31T10:35:45.322Z INFO storefront: served request 389 in 12 ms
2026-12-31T10:35:46.322Z INFO storefront: served request 388 in 12 ms
2026-12-31T10:35:47.322Z INFO storefront: served request 387 in 12 ms
2026-12-31T10:35:48.322Z INFO storefront: served request 386 in 12 ms
2026-12-31T10:35:49.322Z INFO storefront: served request 385 in 12 ms
2026-12-31T10:35:50.322Z INFO storefront: served request 384 in 12 ms
2026-12-31T10:35:51.322Z INFO storefront: served request 383 in 12 ms
2026-12-31T10:35:52.322Z INFO storefront: served request 382 in 12 ms
2026-12-31T10:35:53.322Z INFO storefront: served request 381 in 12 ms
2026-12-31T10:35:54.322Z INFO storefront: served request 380 in 12 ms
2026-12-31T10:35:55.322Z INFO storefront: served request 379 in 12 ms
2026-12-31T10:35:56.322Z INFO storefront: served request 378 in 12 ms
2026-12-31T10:35:57.322Z INFO storefront: served request 377 in 12 ms
2026-12-31T10:35:58.322Z INFO storefront: served request 376 in 12 ms
2026-12-31T10:35:59.322Z INFO storefront: served request 375 in 12 ms
2026-12-31T10:36:00.322Z INFO storefront: served request 374 in 12 ms
2026-12-31T10:36:01.322Z INFO storefront: served request 373 in 12 ms
2026-12-31T10:36:02.322Z INFO storefront: served request 372 in 12 ms
2026-12-31T10:36:03.322Z INFO storefront: served request 371 in 12 ms
2026-12-31T10:36:04.322Z INFO storefront: served request 370 in 12 ms
2026-12-31T10:36:05.322Z INFO storefront: served request 369 in 12 ms
2026-12-31T10:36:06.322Z INFO storefront: served request 368 in 12 ms
2026-12-31T10:36:07.322Z INFO storefront: served request 367 in 12 ms
2026-12-31T10:36:08.322Z INFO storefront: served request 366 in 12 ms
2026-12-31T10:36:09.322Z INFO storefront: served request 365 in 12 ms
2026-12-31T10:36:10.322Z INFO storefront: served request 364 in 12 ms
2026-12-31T10:36:11.322Z INFO storefront: served request 363 in 12 ms
2026-12-31T10:36:12.322Z INFO storefront: served request 362 in 12 ms
2026-12-31T10:36:13.322Z INFO storefront: served request 361 in 12 ms
2026-12-31T10:36:14.322Z INFO storefront: served request 360 in 12 ms
2026-12-31T10:36:15.322Z INFO storefront: served request 359 in 12 ms
2026-12-31T10:36:16.322Z INFO storefront: served request 358 in 12 ms
2026-12-31T10:36:17.322Z INFO storefront: served request 357 in 12 ms
2026-12-31T10:36:18.322Z INFO storefront: served request 356 in 12 ms
2026-12-31T10:36:19.322Z INFO storefront: served request 355 in 12 ms
2026-12-31T10:36:20.322Z INFO storefront: served request 354 in 12 ms
2026-12-31T10:36:21.322Z INFO storefront: served request 353 in 12 ms
2026-12-31T10:36:22.322Z INFO storefront: served request 352 in 12 ms
2026-12-31T10:36:23.322Z INFO storefront: served request 351 in 12 ms
2026-12-31T10:36:24.322Z INFO storefront: served request 350 in 12 ms
2026-12-31T10:36:25.322Z INFO storefront: served request 349 in 12 ms
2026-12-31T10:36:26.322Z INFO storefront: served request 348 in 12 ms
2026-12-31T10:36:27.322Z INFO storefront: served request 347 in 12 ms
2026-12-31T10:36:28.322Z INFO storefront: served request 346 in 12 ms
2026-12-31T10:36:29.322Z INFO storefront: served request 345 in 12 ms
2026-12-31T10:36:30.322Z INFO storefront: served request 344 in 12 ms
2026-12-31T10:36:31.322Z INFO storefront: served request 343 in 12 ms
2026-12-31T10:36:32.322Z INFO storefront: served request 342 in 12 ms
2026-12-31T10:36:33.322Z INFO storefront: served request 341 in 12 ms
2026-12-31T10:36:34.322Z INFO storefront: served request 340 in 12 ms
2026-12-31T10:36:35.322Z INFO storefront: served request 339 in 12 ms
2026-12-31T10:36:36.322Z INFO storefront: served request 338 in 12 ms
2026-12-31T10:36:37.322Z INFO storefront: served request 337 in 12 ms
2026-12-31T10:36:38.322Z INFO storefront: served request 336 in 12 ms
2026-12-31T10:36:39.322Z INFO storefront: served request 335 in 12 ms
2026-12-31T10:36:40.322Z INFO storefront: served request 334 in 12 ms
2026-12-31T10:36:41.322Z INFO storefront: served request 333 in 12 ms
2026-12-31T10:36:42.322Z INFO storefront: served request 332 in 12 ms
2026-12-31T10:36:43.322Z INFO storefront: served request 331 in 12 ms
2026-12-31T10:36:44.322Z INFO storefront: served request 330 in 12 ms
2026-12-31T10:36:45.322Z INFO storefront: served request 329 in 12 ms
2026-12-31T10:36:46.322Z INFO storefront: served request 328 in 12 ms
2026-12-31T10:36:47.322Z INFO storefront: served request 327 in 12 ms
2026-12-31T10:36:48.322Z INFO storefront: served request 326 in 12 ms
2026-12-31T10:36:49.322Z INFO storefront: served request 325 in 12 ms
2026-12-31T10:36:50.322Z INFO storefront: served request 324 in 12 ms
2026-12-31T10:36:51.322Z INFO storefront: served request 323 in 12 ms
2026-12-31T10:36:52.322Z INFO storefront: served request 322 in 12 ms
2026-12-31T10:36:53.322Z INFO storefront: served request 321 in 12 ms
2026-12-31T10:36:54.322Z INFO storefront: served request 320 in 12 ms
2026-12-31T10:36:55.322Z INFO storefront: served request 319 in 12 ms
2026-12-31T10:36:56.322Z INFO storefront: served request 318 in 12 ms
2026-12-31T10:36:57.322Z INFO storefront: served request 317 in 12 ms
2026-12-31T10:36:58.322Z INFO storefront: served request 316 in 12 ms
2026-12-31T10:36:59.322Z INFO storefront: served request 315 in 12 ms
2026-12-31T10:37:00.322Z INFO storefront: served request 314 in 12 ms
2026-12-31T10:37:01.322Z INFO storefront: served request 313 in 12 ms
2026-12-31T10:37:02.322Z INFO storefront: served request 312 in 12 ms
2026-12-31T10:37:03.322Z INFO storefront: served request 311 in 12 ms
2026-12-31T10:37:04.322Z INFO storefront: served request 310 in 12 ms
2026-12-31T10:37:05.322Z INFO storefront: served request 309 in 12 ms
2026-12-31T10:37:06.322Z INFO storefront: served request 308 in 12 ms
2026-12-31T10:37:07.322Z INFO storefront: served request 307 in 12 ms
2026-12-31T10:37:08.322Z INFO storefront: served request 306 in 12 ms
2026-12-31T10:37:09.322Z INFO storefront: served request 305 in 12 ms
2026-12-31T10:37:10.322Z INFO storefront: served request 304 in 12 ms
2026-12-31T10:37:11.322Z INFO storefront: served request 303 in 12 ms
2026-12-31T10:37:12.322Z INFO storefront: served request 302 in 12 ms
2026-12-31T10:37:13.322Z INFO storefront: served request 301 in 12 ms
2026-12-31T10:37:14.322Z INFO storefront: served request 300 in 12 ms
2026-12-31T10:37:15.322Z INFO storefront: served request 299 in 12 ms
2026-12-31T10:37:16.322Z INFO storefront: served request 298 in 12 ms
2026-12-31T10:37:17.322Z INFO storefront: served request 297 in 12 ms
2026-12-31T10:37:18.322Z INFO storefront: served request 296 in 12 ms
2026-12-31T10:37:19.322Z INFO storefront: served request 295 in 12 ms
2026-12-31T10:37:20.322Z INFO storefront: served request 294 in 12 ms
2026-12-31T10:37:21.322Z INFO storefront: served request 293 in 12 ms
2026-12-31T10:37:22.322Z INFO storefront: served request 292 in 12 ms
2026-12-31T10:37:23.322Z INFO storefront: served request 291 in 12 ms
2026-12-31T10:37:24.322Z INFO storefront: served request 290 in 12 ms
2026-12-31T10:37:25.322Z INFO storefront: served request 289 in 12 ms
2026-12-31T10:37:26.322Z INFO storefront: served request 288 in 12 ms
2026-12-31T10:37:27.322Z INFO storefront: served request 287 in 12 ms
2026-12-31T10:37:28.322Z INFO storefront: served request 286 in 12 ms
2026-12-31T10:37:29.322Z INFO storefront: served request 285 in 12 ms
2026-12-31T10:37:30.322Z INFO storefront: served request 284 in 12 ms
2026-12-31T10:37:31.322Z INFO storefront: served request 283 in 12 ms
2026-12-31T10:37:32.322Z INFO storefront: served request 282 in 12 ms
2026-12-31T10:37:33.322Z INFO storefront: served request 281 in 12 ms
2026-12-31T10:37:34.322Z INFO storefront: served request 280 in 12 ms
2026-12-31T10:37:35.322Z INFO storefront: served request 279 in 12 ms
2026-12-31T10:37:36.322Z INFO storefront: served request 278 in 12 ms
2026-12-31T10:37:37.322Z INFO storefront: served request 277 in 12 ms
2026-12-31T10:37:38.322Z INFO storefront: served request 276 in 12 ms
2026-12-31T10:37:39.322Z INFO storefront: served request 275 in 12 ms
2026-12-31T10:37:40.322Z INFO storefront: served request 274 in 12 ms
2026-12-31T10:37:41.322Z INFO storefront: served request 273 in 12 ms
2026-12-31T10:37:42.322Z INFO storefront: served request 272 in 12 ms
2026-12-31T10:37:43.322Z INFO storefront: served request 271 in 12 ms
2026-12-31T10:37:44.322Z INFO storefront: served request 270 in 12 ms
2026-12-31T10:37:45.322Z INFO storefront: served request 269 in 12 ms
2026-12-31T10:37:46.322Z INFO storefront: served request 268 in 12 ms
2026-12-31T10:37:47.322Z INFO storefront: served request 267 in 12 ms
2026-12-31T10:37:48.322Z INFO storefront: served request 266 in 12 ms
2026-12-31T10:37:49.322Z INFO storefront: served request 265 in 12 ms
2026-12-31T10:37:50.322Z INFO storefront: served request 264 in 12 ms
2026-12-31T10:37:51.322Z INFO storefront: served request 263 in 12 ms
2026-12-31T10:37:52.322Z INFO storefront: served request 262 in 12 ms
2026-12-31T10:37:53.322Z INFO storefront: served request 261 in 12 ms
2026-12-31T10:37:54.322Z INFO storefront: served request 260 in 12 ms
2026-12-31T10:37:55.322Z INFO storefront: served request 259 in 12 ms
2026-12-31T10:37:56.322Z INFO storefront: served request 258 in 12 ms
2026-12-31T10:37:57.322Z INFO storefront: served request 257 in 12 ms
2026-12-31T10:37:58.322Z INFO storefront: served request 256 in 12 ms
2026-12-31T10:37:59.322Z INFO storefront: served request 255 in 12 ms
2026-12-31T10:38:00.322Z INFO storefront: served request 254 in 12 ms
2026-12-31T10:38:01.322Z INFO storefront: served request 253 in 12 ms
2026-12-31T10:38:02.322Z INFO storefront: served request 252 in 12 ms
2026-12-31T10:38:03.322Z INFO storefront: served request 251 in 12 ms
2026-12-31T10:38:04.322Z INFO storefront: served request 250 in 12 ms
2026-12-31T10:38:05.322Z INFO storefront: served request 249 in 12 ms
2026-12-31T10:38:06.322Z INFO storefront: served request 248 in 12 ms
2026-12-31T10:38:07.322Z INFO storefront: served request 247 in 12 ms
2026-12-31T10:38:08.322Z INFO storefront: served request 246 in 12 ms
2026-12-31T10:38:09.322Z INFO storefront: served request 245 in 12 ms
2026-12-31T10:38:10.322Z INFO storefront: served request 244 in 12 ms
2026-12-31T10:38:11.322Z INFO storefront: served request 243 in 12 ms
2026-12-31T10:38:12.322Z INFO storefront: served request 242 in 12 ms
2026-12-31T10:38:13.322Z INFO storefront: served request 241 in 12 ms
2026-12-31T10:38:14.322Z INFO storefront: served request 240 in 12 ms
2026-12-31T10:38:15.322Z INFO storefront: served request 239 in 12 ms
2026-12-31T10:38:16.322Z INFO storefront: served request 238 in 12 ms
2026-12-31T10:38:17.322Z INFO storefront: served request 237 in 12 ms
2026-12-31T10:38:18.322Z INFO storefront: served request 236 in 12 ms
2026-12-31T10:38:19.322Z INFO storefront: served request 235 in 12 ms
2026-12-31T10:38:20.322Z INFO storefront: served request 234 in 12 ms
2026-12-31T10:38:21.322Z INFO storefront: served request 233 in 12 ms
2026-12-31T10:38:22.322Z INFO storefront: served request 232 in 12 ms
2026-12-31T10:38:23.322Z INFO storefront: served request 231 in 12 ms
2026-12-31T10:38:24.322Z INFO storefront: served request 230 in 12 ms
2026-12-31T10:38:25.322Z INFO storefront: served request 229 in 12 ms
2026-12-31T10:38:26.322Z INFO storefront: served request 228 in 12 ms
2026-12-31T10:38:27.322Z INFO storefront: served request 227 in 12 ms
2026-12-31T10:38:28.322Z INFO storefront: served request 226 in 12 ms
2026-12-31T10:38:29.322Z INFO storefront: served request 225 in 12 ms
2026-12-31T10:38:30.322Z INFO storefront: served request 224 in 12 ms
2026-12-31T10:38:31.322Z INFO storefront: served request 223 in 12 ms
2026-12-31T10:38:32.322Z INFO storefront: served request 222 in 12 ms
2026-12-31T10:38:33.322Z INFO storefront: served request 221 in 12 ms
2026-12-31T10:38:34.322Z INFO storefront: served request 220 in 12 ms
2026-12-31T10:38:35.322Z INFO storefront: served request 219 in 12 ms
2026-12-31T10:38:36.322Z INFO storefront: served request 218 in 12 ms
2026-12-31T10:38:37.322Z INFO storefront: served request 217 in 12 ms
2026-12-31T10:38:38.322Z INFO storefront: served request 216 in 12 ms
2026-12-31T10:38:39.322Z INFO storefront: served request 215 in 12 ms
2026-12-31T10:38:40.322Z INFO storefront: served request 214 in 12 ms
2026-12-31T10:38:41.322Z INFO storefront: served request 213 in 12 ms
2026-12-31T10:38:42.322Z INFO storefront: served request 212 in 12 ms
2026-12-31T10:38:43.322Z INFO storefront: served request 211 in 12 ms
2026-12-31T10:38:44.322Z INFO storefront: served request 210 in 12 ms
2026-12-31T10:38:45.322Z INFO storefront: served request 209 in 12 ms
2026-12-31T10:38:46.322Z INFO storefront: served request 208 in 12 ms
2026-12-31T10:38:47.322Z INFO storefront: served request 207 in 12 ms
2026-12-31T10:38:48.322Z INFO storefront: served request 206 in 12 ms
2026-12-31T10:38:49.322Z INFO storefront: served request 205 in 12 ms
2026-12-31T10:38:50.322Z INFO storefront: served request 204 in 12 ms
2026-12-31T10:38:51.322Z INFO storefront: served request 203 in 12 ms
2026-12-31T10:38:52.322Z INFO storefront: served request 202 in 12 ms
2026-12-31T10:38:53.322Z INFO storefront: served request 201 in 12 ms
2026-12-31T10:38:54.322Z INFO storefront: served request 200 in 12 ms
2026-12-31T10:38:55.322Z INFO storefront: served request 199 in 12 ms
2026-12-31T10:38:56.322Z INFO storefront: served request 198 in 12 ms
2026-12-31T10:38:57.322Z INFO storefront: served request 197 in 12 ms
2026-12-31T10:38:58.322Z INFO storefront: served request 196 in 12 ms
2026-12-31T10:38:59.322Z INFO storefront: served request 195 in 12 ms
2026-12-31T10:39:00.322Z INFO storefront: served request 194 in 12 ms
2026-12-31T10:39:01.322Z INFO storefront: served request 193 in 12 ms
2026-12-31T10:39:02.322Z INFO storefront: served request 192 in 12 ms
2026-12-31T10:39:03.322Z INFO storefront: served request 191 in 12 ms
2026-12-31T10:39:04.322Z INFO storefront: served request 190 in 12 ms
2026-12-31T10:39:05.322Z INFO storefront: served request 189 in 12 ms
2026-12-31T10:39:06.322Z INFO storefront: served request 188 in 12 ms
2026-12-31T10:39:07.322Z INFO storefront: served request 187 in 12 ms
2026-12-31T10:39:08.322Z INFO storefront: served request 186 in 12 ms
2026-12-31T10:39:09.322Z INFO storefront: served request 185 in 12 ms
2026-12-31T10:39:10.322Z INFO storefront: served request 184 in 12 ms
2026-12-31T10:39:11.322Z INFO storefront: served request 183 in 12 ms
2026-12-31T10:39:12.322Z INFO storefront: served request 182 in 12 ms
2026-12-31T10:39:13.322Z INFO storefront: served request 181 in 12 ms
2026-12-31T10:39:14.322Z INFO storefront: served request 180 in 12 ms
2026-12-31T10:39:15.322Z INFO storefront: served request 179 in 12 ms
2026-12-31T10:39:16.322Z INFO storefront: served request 178 in 12 ms
2026-12-31T10:39:17.322Z INFO storefront: served request 177 in 12 ms
2026-12-31T10:39:18.322Z INFO storefront: served request 176 in 12 ms
2026-12-31T10:39:19.322Z INFO storefront: served request 175 in 12 ms
2026-12-31T10:39:20.322Z INFO storefront: served request 174 in 12 ms
2026-12-31T10:39:21.322Z INFO storefront: served request 173 in 12 ms
2026-12-31T10:39:22.322Z INFO storefront: served request 172 in 12 ms
2026-12-31T10:39:23.322Z INFO storefront: served request 171 in 12 ms
2026-12-31T10:39:24.322Z INFO storefront: served request 170 in 12 ms
2026-12-31T10:39:25.322Z INFO storefront: served request 169 in 12 ms
2026-12-31T10:39:26.322Z INFO storefront: served request 168 in 12 ms
2026-12-31T10:39:27.322Z INFO storefront: served request 167 in 12 ms
2026-12-31T10:39:28.322Z INFO storefront: served request 166 in 12 ms
2026-12-31T10:39:29.322Z INFO storefront: served request 165 in 12 ms
2026-12-31T10:39:30.322Z INFO storefront: served request 164 in 12 ms
2026-12-31T10:39:31.322Z INFO storefront: served request 163 in 12 ms
2026-12-31T10:39:32.322Z INFO storefront: served request 162 in 12 ms
2026-12-31T10:39:33.322Z INFO storefront: served request 161 in 12 ms
2026-12-31T10:39:34.322Z INFO storefront: served request 160 in 12 ms
2026-12-31T10:39:35.322Z INFO storefront: served request 159 in 12 ms
2026-12-31T10:39:36.322Z INFO storefront: served request 158 in 12 ms
2026-12-31T10:39:37.322Z INFO storefront: served request 157 in 12 ms
2026-12-31T10:39:38.322Z INFO storefront: served request 156 in 12 ms
2026-12-31T10:39:39.322Z INFO storefront: served request 155 in 12 ms
2026-12-31T10:39:40.322Z INFO storefront: served request 154 in 12 ms
2026-12-31T10:39:41.322Z INFO storefront: served request 153 in 12 ms
2026-12-31T10:39:42.322Z INFO storefront: served request 152 in 12 ms
2026-12-31T10:39:43.322Z INFO storefront: served request 151 in 12 ms
2026-12-31T10:39:44.322Z INFO storefront: served request 150 in 12 ms
2026-12-31T10:39:45.322Z INFO storefront: served request 149 in 12 ms
2026-12-31T10:39:46.322Z INFO storefront: served request 148 in 12 ms
2026-12-31T10:39:47.322Z INFO storefront: served request 147 in 12 ms
2026-12-31T10:39:48.322Z INFO storefront: served request 146 in 12 ms
2026-12-31T10:39:49.322Z INFO storefront: served request 145 in 12 ms
2026-12-31T10:39:50.322Z INFO storefront: served request 144 in 12 ms
2026-12-31T10:39:51.322Z INFO storefront: served request 143 in 12 ms
2026-12-31T10:39:52.322Z INFO storefront: served request 142 in 12 ms
2026-12-31T10:39:53.322Z INFO storefront: served request 141 in 12 ms
2026-12-31T10:39:54.322Z INFO storefront: served request 140 in 12 ms
2026-12-31T10:39:55.322Z INFO storefront: served request 139 in 12 ms
2026-12-31T10:39:56.322Z INFO storefront: served request 138 in 12 ms
2026-12-31T10:39:57.322Z INFO storefront: served request 137 in 12 ms
2026-12-31T10:39:58.322Z INFO storefront: served request 136 in 12 ms
2026-12-31T10:39:59.322Z INFO storefront: served request 135 in 12 ms
2026-12-31T10:40:00.322Z INFO storefront: served request 134 in 12 ms
2026-12-31T10:40:01.322Z INFO storefront: served request 133 in 12 ms
2026-12-31T10:40:02.322Z INFO storefront: served request 132 in 12 ms
2026-12-31T10:40:03.322Z INFO storefront: served request 131 in 12 ms
2026-12-31T10:40:04.322Z INFO storefront: served request 130 in 12 ms
2026-12-31T10:40:05.322Z INFO storefront: served request 129 in 12 ms
2026-12-31T10:40:06.322Z INFO storefront: served request 128 in 12 ms
2026-12-31T10:40:07.322Z INFO storefront: served request 127 in 12 ms
2026-12-31T10:40:08.322Z INFO storefront: served request 126 in 12 ms
2026-12-31T10:40:09.322Z INFO storefront: served request 125 in 12 ms
2026-12-31T10:40:10.322Z INFO storefront: served request 124 in 12 ms
2026-12-31T10:40:11.322Z INFO storefront: served request 123 in 12 ms
2026-12-31T10:40:12.322Z INFO storefront: served request 122 in 12 ms
2026-12-31T10:40:13.322Z INFO storefront: served request 121 in 12 ms
2026-12-31T10:40:14.322Z INFO storefront: served request 120 in 12 ms
2026-12-31T10:40:15.322Z INFO storefront: served request 119 in 12 ms
2026-12-31T10:40:16.322Z INFO storefront: served request 118 in 12 ms
2026-12-31T10:40:17.322Z INFO storefront: served request 117 in 12 ms
2026-12-31T10:40:18.322Z INFO storefront: served request 116 in 12 ms
2026-12-31T10:40:19.322Z INFO storefront: served request 115 in 12 ms
2026-12-31T10:40:20.322Z INFO storefront: served request 114 in 12 ms
2026-12-31T10:40:21.322Z INFO storefront: served request 113 in 12 ms
2026-12-31T10:40:22.322Z INFO storefront: served request 112 in 12 ms
2026-12-31T10:40:23.322Z INFO storefront: served request 111 in 12 ms
2026-12-31T10:40:24.322Z INFO storefront: served request 110 in 12 ms
2026-12-31T10:40:25.322Z INFO storefront: served request 109 in 12 ms
2026-12-31T10:40:26.322Z INFO storefront: served request 108 in 12 ms
2026-12-31T10:40:27.322Z INFO storefront: served request 107 in 12 ms
2026-12-31T10:40:28.322Z INFO storefront: served request 106 in 12 ms
2026-12-31T10:40:29.322Z INFO storefront: served request 105 in 12 ms
2026-12-31T10:40:30.322Z INFO storefront: served request 104 in 12 ms
2026-12-31T10:40:31.322Z INFO storefront: served request 103 in 12 ms
2026-12-31T10:40:32.322Z INFO storefront: served request 102 in 12 ms
2026-12-31T10:40:33.322Z INFO storefront: served request 101 in 12 ms
2026-12-31T10:40:34.322Z INFO storefront: served request 100 in 12 ms
2026-12-31T10:40:35.322Z INFO storefront: served request 99 in 12 ms
2026-12-31T10:40:36.322Z INFO storefront: served request 98 in 12 ms
2026-12-31T10:40:37.322Z INFO storefront: served request 97 in 12 ms
2026-12-31T10:40:38.322Z INFO storefront: served request 96 in 12 ms
2026-12-31T10:40:39.322Z INFO storefront: served request 95 in 12 ms
2026-12-31T10:40:40.322Z INFO storefront: served request 94 in 12 ms
2026-12-31T10:40:41.322Z INFO storefront: served request 93 in 12 ms
2026-12-31T10:40:42.322Z INFO storefront: served request 92 in 12 ms
2026-12-31T10:40:43.322Z INFO storefront: served request 91 in 12 ms
2026-12-31T10:40:44.322Z INFO storefront: served request 90 in 12 ms
2026-12-31T10:40:45.322Z INFO storefront: served request 89 in 12 ms
2026-12-31T10:40:46.322Z INFO storefront: served request 88 in 12 ms
2026-12-31T10:40:47.322Z INFO storefront: served request 87 in 12 ms
2026-12-31T10:40:48.322Z INFO storefront: served request 86 in 12 ms
2026-12-31T10:40:49.322Z INFO storefront: served request 85 in 12 ms
2026-12-31T10:40:50.322Z INFO storefront: served request 84 in 12 ms
2026-12-31T10:40:51.322Z INFO storefront: served request 83 in 12 ms
2026-12-31T10:40:52.322Z INFO storefront: served request 82 in 12 ms
2026-12-31T10:40:53.322Z INFO storefront: served request 81 in 12 ms
2026-12-31T10:40:54.322Z INFO storefront: served request 80 in 12 ms
2026-12-31T10:40:55.322Z INFO storefront: served request 79 in 12 ms
2026-12-31T10:40:56.322Z INFO storefront: served request 78 in 12 ms
2026-12-31T10:40:57.322Z INFO storefront: served request 77 in 12 ms
2026-12-31T10:40:58.322Z INFO storefront: served request 76 in 12 ms
2026-12-31T10:40:59.322Z INFO storefront: served request 75 in 12 ms
2026-12-31T10:41:00.322Z INFO storefront: served request 74 in 12 ms
2026-12-31T10:41:01.322Z INFO storefront: served request 73 in 12 ms
2026-12-31T10:41:02.322Z INFO storefront: served request 72 in 12 ms
2026-12-31T10:41:03.322Z INFO storefront: served request 71 in 12 ms
2026-12-31T10:41:04.322Z INFO storefront: served request 70 in 12 ms
2026-12-31T10:41:05.322Z INFO storefront: served request 69 in 12 ms
2026-12-31T10:41:06.322Z INFO storefront: served request 68 in 12 ms
2026-12-31T10:41:07.322Z INFO storefront: served request 67 in 12 ms
2026-12-31T10:41:08.322Z INFO storefront: served request 66 in 12 ms
2026-12-31T10:41:09.322Z INFO storefront: served request 65 in 12 ms
2026-12-31T10:41:10.322Z INFO storefront: served request 64 in 12 ms
2026-12-31T10:41:11.322Z INFO storefront: served request 63 in 12 ms
2026-12-31T10:41:12.322Z INFO storefront: served request 62 in 12 ms
2026-12-31T10:41:13.322Z INFO storefront: served request 61 in 12 ms
2026-12-31T10:41:14.322Z INFO storefront: served request 60 in 12 ms
2026-12-31T10:41:15.322Z INFO storefront: served request 59 in 12 ms
2026-12-31T10:41:15.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:16.322Z INFO storefront: served request 58 in 12 ms
2026-12-31T10:41:16.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:17.322Z INFO storefront: served request 57 in 12 ms
2026-12-31T10:41:17.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:18.322Z INFO storefront: served request 56 in 12 ms
2026-12-31T10:41:18.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:19.322Z INFO storefront: served request 55 in 12 ms
2026-12-31T10:41:19.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:20.322Z INFO storefront: served request 54 in 12 ms
2026-12-31T10:41:20.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:21.322Z INFO storefront: served request 53 in 12 ms
2026-12-31T10:41:21.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:22.322Z INFO storefront: served request 52 in 12 ms
2026-12-31T10:41:22.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:23.322Z INFO storefront: served request 51 in 12 ms
2026-12-31T10:41:23.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:24.322Z INFO storefront: served request 50 in 12 ms
2026-12-31T10:41:24.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:25.322Z INFO storefront: served request 49 in 12 ms
2026-12-31T10:41:25.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:26.322Z INFO storefront: served request 48 in 12 ms
2026-12-31T10:41:26.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:27.322Z INFO storefront: served request 47 in 12 ms
2026-12-31T10:41:27.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:28.322Z INFO storefront: served request 46 in 12 ms
2026-12-31T10:41:28.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:29.322Z INFO storefront: served request 45 in 12 ms
2026-12-31T10:41:29.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:30.322Z INFO storefront: served request 44 in 12 ms
2026-12-31T10:41:30.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:31.322Z INFO storefront: served request 43 in 12 ms
2026-12-31T10:41:31.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:32.322Z INFO storefront: served request 42 in 12 ms
2026-12-31T10:41:32.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:33.322Z INFO storefront: served request 41 in 12 ms
2026-12-31T10:41:33.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:34.322Z INFO storefront: served request 40 in 12 ms
2026-12-31T10:41:34.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:35.322Z INFO storefront: served request 39 in 12 ms
2026-12-31T10:41:35.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:36.322Z INFO storefront: served request 38 in 12 ms
2026-12-31T10:41:36.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:37.322Z INFO storefront: served request 37 in 12 ms
2026-12-31T10:41:37.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:38.322Z INFO storefront: served request 36 in 12 ms
2026-12-31T10:41:38.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:39.322Z INFO storefront: served request 35 in 12 ms
2026-12-31T10:41:39.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:40.322Z INFO storefront: served request 34 in 12 ms
2026-12-31T10:41:40.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:41.322Z INFO storefront: served request 33 in 12 ms
2026-12-31T10:41:41.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:42.322Z INFO storefront: served request 32 in 12 ms
2026-12-31T10:41:42.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:43.322Z INFO storefront: served request 31 in 12 ms
2026-12-31T10:41:43.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:44.322Z INFO storefront: served request 30 in 12 ms
2026-12-31T10:41:44.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:45.322Z INFO storefront: served request 29 in 12 ms
2026-12-31T10:41:45.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:46.322Z INFO storefront: served request 28 in 12 ms
2026-12-31T10:41:46.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:47.322Z INFO storefront: served request 27 in 12 ms
2026-12-31T10:41:47.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:48.322Z INFO storefront: served request 26 in 12 ms
2026-12-31T10:41:48.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:49.322Z INFO storefront: served request 25 in 12 ms
2026-12-31T10:41:49.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:50.322Z INFO storefront: served request 24 in 12 ms
2026-12-31T10:41:50.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:51.322Z INFO storefront: served request 23 in 12 ms
2026-12-31T10:41:51.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:52.322Z INFO storefront: served request 22 in 12 ms
2026-12-31T10:41:52.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:53.322Z INFO storefront: served request 21 in 12 ms
2026-12-31T10:41:53.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:54.322Z INFO storefront: served request 20 in 12 ms
2026-12-31T10:41:54.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:55.322Z INFO storefront: served request 19 in 12 ms
2026-12-31T10:41:55.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:56.322Z INFO storefront: served request 18 in 12 ms
2026-12-31T10:41:56.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:57.322Z INFO storefront: served request 17 in 12 ms
2026-12-31T10:41:57.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:58.322Z INFO storefront: served request 16 in 12 ms
2026-12-31T10:41:58.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:41:59.322Z INFO storefront: served request 15 in 12 ms
2026-12-31T10:41:59.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:00.322Z INFO storefront: served request 14 in 12 ms
2026-12-31T10:42:00.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:01.322Z INFO storefront: served request 13 in 12 ms
2026-12-31T10:42:01.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:02.322Z INFO storefront: served request 12 in 12 ms
2026-12-31T10:42:02.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:03.322Z INFO storefront: served request 11 in 12 ms
2026-12-31T10:42:03.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:04.322Z INFO storefront: served request 10 in 12 ms
2026-12-31T10:42:04.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:05.322Z INFO storefront: served request 9 in 12 ms
2026-12-31T10:42:05.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:06.322Z INFO storefront: served request 8 in 12 ms
2026-12-31T10:42:06.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:07.322Z INFO storefront: served request 7 in 12 ms
2026-12-31T10:42:07.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:08.322Z INFO storefront: served request 6 in 12 ms
2026-12-31T10:42:08.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:09.322Z INFO storefront: served request 5 in 12 ms
2026-12-31T10:42:09.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:10.322Z INFO storefront: served request 4 in 12 ms
2026-12-31T10:42:10.322Z ERROR storefront: call to payments failed: 500
2026-12-31T10:42:11.322Z INFO storefront: served request 3 in 12 ms
2026-12-31T10:42:11.322Z ERROR storefront: call to payments failed: 500',NULL,NULL,1.79871374842706918716e+09);
INSERT INTO "evidence" VALUES('incident-65805ac33a7e4d7eb45bed8ec6ebd4de',1,'alert','CartErrors','ok','CartErrors began to fire at 2026-12-31T10:42:28Z
{alertname="CartErrors",service="basket",severity="critical"} CartErrors is firing','{alertname="CartErrors",service="basket",severity="critical"} {''summary'': ''CartErrors is firing''}',NULL,NULL,1.79871375039957213408e+09);
INSERT INTO "evidence" VALUES('incident-65805ac33a7e4d7eb45bed8ec6ebd4de',2,'search_logs','logs from 2026-12-31T10:37:28Z to 2026-12-31T10:42:29Z','ok','2 new kinds of error, such as this in basket, ×57: call to cart failed: 500
114 errors and 0 warnings in 708 log records from 2026-12-31T10:37:28Z to 2026-12-31T10:42:29Z. 4 kinds, 2 new, with one example of each.
NEW and (was N) compare with 2026-12-31T10:27:28Z to 2026-12-31T10:37:28Z.
Errors/records: basket 57/354, cart 57/354
NEW ERROR basket ×57 10:41:29–10:42:25: call to cart failed: 500
NEW ERROR cart ×57 10:41:29–10:42:25: cannot reach redis
INFO basket ×297 (was 301) 10:37:29–10:42:25: served request 299 in 12 ms
INFO cart ×297 (was 301) 10:37:29–10:42:25: served request 299 in 12 ms','NEW and (was N) compare with 2026-12-31T10:27:28Z to 2026-12-31T10:37:28Z.
4 of 4 templates:
NEW ERROR basket ×57 2026-12-31 10:41:29–2026-12-31 10:42:25: call to cart failed: 500
NEW ERROR cart ×57 2026-12-31 10:41:29–2026-12-31 10:42:25: cannot reach redis
INFO basket ×297 (was 301) 2026-12-31 10:37:29–2026-12-31 10:42:25: served request 299 in 12 ms
INFO cart ×297 (was 301) 2026-12-31 10:37:29–2026-12-31 10:42:25: served request 299 in 12 ms

All records:
2026-12-31T10:37:29.867Z INFO basket: served request 299 in 12 ms
2026-12-31T10:37:29.867Z INFO cart: served request 299 in 12 ms
2026-12-31T10:37:30.867Z INFO basket: served request 298 in 12 ms
2026-12-31T10:37:30.867Z INFO cart: served request 298 in 12 ms
2026-12-31T10:37:31.867Z INFO basket: served request 297 in 12 ms
2026-12-31T10:37:31.867Z INFO cart: served request 297 in 12 ms
2026-12-31T10:37:32.867Z INFO basket: served request 296 in 12 ms
2026-12-31T10:37:32.867Z INFO cart: served request 296 in 12 ms
2026-12-31T10:37:33.867Z INFO basket: served request 295 in 12 ms
2026-12-31T10:37:33.867Z INFO cart: served request 295 in 12 ms
2026-12-31T10:37:34.867Z INFO basket: served request 294 in 12 ms
2026-12-31T10:37:34.867Z INFO cart: served request 294 in 12 ms
2026-12-31T10:37:35.867Z INFO basket: served request 293 in 12 ms
2026-12-31T10:37:35.867Z INFO cart: served request 293 in 12 ms
2026-12-31T10:37:36.867Z INFO basket: served request 292 in 12 ms
2026-12-31T10:37:36.867Z INFO cart: served request 292 in 12 ms
2026-12-31T10:37:37.867Z INFO basket: served request 291 in 12 ms
2026-12-31T10:37:37.867Z INFO cart: served request 291 in 12 ms
2026-12-31T10:37:38.867Z INFO basket: served request 290 in 12 ms
2026-12-31T10:37:38.867Z INFO cart: served request 290 in 12 ms
2026-12-31T10:37:39.867Z INFO basket: served request 289 in 12 ms
2026-12-31T10:37:39.867Z INFO cart: served request 289 in 12 ms
2026-12-31T10:37:40.867Z INFO basket: served request 288 in 12 ms
2026-12-31T10:37:40.867Z INFO cart: served request 288 in 12 ms
2026-12-31T10:37:41.867Z INFO basket: served request 287 in 12 ms
2026-12-31T10:37:41.867Z INFO cart: served request 287 in 12 ms
2026-12-31T10:37:42.867Z INFO basket: served request 286 in 12 ms
2026-12-31T10:37:42.867Z INFO cart: served request 286 in 12 ms
2026-12-31T10:37:43.867Z INFO basket: served request 285 in 12 ms
2026-12-31T10:37:43.867Z INFO cart: served request 285 in 12 ms
2026-12-31T10:37:44.867Z INFO basket: served request 284 in 12 ms
2026-12-31T10:37:44.867Z INFO cart: served request 284 in 12 ms
2026-12-31T10:37:45.867Z INFO basket: served request 283 in 12 ms
2026-12-31T10:37:45.867Z INFO cart: served request 283 in 12 ms
2026-12-31T10:37:46.867Z INFO basket: served request 282 in 12 ms
2026-12-31T10:37:46.867Z INFO cart: served request 282 in 12 ms
2026-12-31T10:37:47.867Z INFO basket: served request 281 in 12 ms
2026-12-31T10:37:47.867Z INFO cart: served request 281 in 12 ms
2026-12-31T10:37:48.867Z INFO basket: served request 280 in 12 ms
2026-12-31T10:37:48.867Z INFO cart: served request 280 in 12 ms
2026-12-31T10:37:49.867Z INFO basket: served request 279 in 12 ms
2026-12-31T10:37:49.867Z INFO cart: served request 279 in 12 ms
2026-12-31T10:37:50.867Z INFO basket: served request 278 in 12 ms
2026-12-31T10:37:50.867Z INFO cart: served request 278 in 12 ms
2026-12-31T10:37:51.867Z INFO basket: served request 277 in 12 ms
2026-12-31T10:37:51.867Z INFO cart: served request 277 in 12 ms
2026-12-31T10:37:52.867Z INFO basket: served request 276 in 12 ms
2026-12-31T10:37:52.867Z INFO cart: served request 276 in 12 ms
2026-12-31T10:37:53.867Z INFO basket: served request 275 in 12 ms
2026-12-31T10:37:53.867Z INFO cart: served request 275 in 12 ms
2026-12-31T10:37:54.867Z INFO basket: served request 274 in 12 ms
2026-12-31T10:37:54.867Z INFO cart: served request 274 in 12 ms
2026-12-31T10:37:55.867Z INFO basket: served request 273 in 12 ms
2026-12-31T10:37:55.867Z INFO cart: served request 273 in 12 ms
2026-12-31T10:37:56.867Z INFO basket: served request 272 in 12 ms
2026-12-31T10:37:56.867Z INFO cart: served request 272 in 12 ms
2026-12-31T10:37:57.867Z INFO basket: served request 271 in 12 ms
2026-12-31T10:37:57.867Z INFO cart: served request 271 in 12 ms
2026-12-31T10:37:58.867Z INFO basket: served request 270 in 12 ms
2026-12-31T10:37:58.867Z INFO cart: served request 270 in 12 ms
2026-12-31T10:37:59.867Z INFO basket: served request 269 in 12 ms
2026-12-31T10:37:59.867Z INFO cart: served request 269 in 12 ms
2026-12-31T10:38:00.867Z INFO basket: served request 268 in 12 ms
2026-12-31T10:38:00.867Z INFO cart: served request 268 in 12 ms
2026-12-31T10:38:01.867Z INFO basket: served request 267 in 12 ms
2026-12-31T10:38:01.867Z INFO cart: served request 267 in 12 ms
2026-12-31T10:38:02.867Z INFO basket: served request 266 in 12 ms
2026-12-31T10:38:02.867Z INFO cart: served request 266 in 12 ms
2026-12-31T10:38:03.867Z INFO basket: served request 265 in 12 ms
2026-12-31T10:38:03.867Z INFO cart: served request 265 in 12 ms
2026-12-31T10:38:04.867Z INFO basket: served request 264 in 12 ms
2026-12-31T10:38:04.867Z INFO cart: served request 264 in 12 ms
2026-12-31T10:38:05.867Z INFO basket: served request 263 in 12 ms
2026-12-31T10:38:05.867Z INFO cart: served request 263 in 12 ms
2026-12-31T10:38:06.867Z INFO basket: served request 262 in 12 ms
2026-12-31T10:38:06.867Z INFO cart: served request 262 in 12 ms
2026-12-31T10:38:07.867Z INFO basket: served request 261 in 12 ms
2026-12-31T10:38:07.867Z INFO cart: served request 261 in 12 ms
2026-12-31T10:38:08.867Z INFO basket: served request 260 in 12 ms
2026-12-31T10:38:08.867Z INFO cart: served request 260 in 12 ms
2026-12-31T10:38:09.867Z INFO basket: served request 259 in 12 ms
2026-12-31T10:38:09.867Z INFO cart: served request 259 in 12 ms
2026-12-31T10:38:10.867Z INFO basket: served request 258 in 12 ms
2026-12-31T10:38:10.867Z INFO cart: served request 258 in 12 ms
2026-12-31T10:38:11.867Z INFO basket: served request 257 in 12 ms
2026-12-31T10:38:11.867Z INFO cart: served request 257 in 12 ms
2026-12-31T10:38:12.867Z INFO basket: served request 256 in 12 ms
2026-12-31T10:38:12.867Z INFO cart: served request 256 in 12 ms
2026-12-31T10:38:13.867Z INFO basket: served request 255 in 12 ms
2026-12-31T10:38:13.867Z INFO cart: served request 255 in 12 ms
2026-12-31T10:38:14.867Z INFO basket: served request 254 in 12 ms
2026-12-31T10:38:14.867Z INFO cart: served request 254 in 12 ms
2026-12-31T10:38:15.867Z INFO basket: served request 253 in 12 ms
2026-12-31T10:38:15.867Z INFO cart: served request 253 in 12 ms
2026-12-31T10:38:16.867Z INFO basket: served request 252 in 12 ms
2026-12-31T10:38:16.867Z INFO cart: served request 252 in 12 ms
2026-12-31T10:38:17.867Z INFO basket: served request 251 in 12 ms
2026-12-31T10:38:17.867Z INFO cart: served request 251 in 12 ms
2026-12-31T10:38:18.867Z INFO basket: served request 250 in 12 ms
2026-12-31T10:38:18.867Z INFO cart: served request 250 in 12 ms
2026-12-31T10:38:19.867Z INFO basket: served request 249 in 12 ms
2026-12-31T10:38:19.867Z INFO cart: served request 249 in 12 ms
2026-12-31T10:38:20.867Z INFO basket: served request 248 in 12 ms
2026-12-31T10:38:20.867Z INFO cart: served request 248 in 12 ms
2026-12-31T10:38:21.867Z INFO basket: served request 247 in 12 ms
2026-12-31T10:38:21.867Z INFO cart: served request 247 in 12 ms
2026-12-31T10:38:22.867Z INFO basket: served request 246 in 12 ms
2026-12-31T10:38:22.867Z INFO cart: served request 246 in 12 ms
2026-12-31T10:38:23.867Z INFO basket: served request 245 in 12 ms
2026-12-31T10:38:23.867Z INFO cart: served request 245 in 12 ms
2026-12-31T10:38:24.867Z INFO basket: served request 244 in 12 ms
2026-12-31T10:38:24.867Z INFO cart: served request 244 in 12 ms
2026-12-31T10:38:25.867Z INFO basket: served request 243 in 12 ms
2026-12-31T10:38:25.867Z INFO cart: served request 243 in 12 ms
2026-12-31T10:38:26.867Z INFO basket: served request 242 in 12 ms
2026-12-31T10:38:26.867Z INFO cart: served request 242 in 12 ms
2026-12-31T10:38:27.867Z INFO basket: served request 241 in 12 ms
2026-12-31T10:38:27.867Z INFO cart: served request 241 in 12 ms
2026-12-31T10:38:28.867Z INFO basket: served request 240 in 12 ms
2026-12-31T10:38:28.867Z INFO cart: served request 240 in 12 ms
2026-12-31T10:38:29.867Z INFO basket: served request 239 in 12 ms
2026-12-31T10:38:29.867Z INFO cart: served request 239 in 12 ms
2026-12-31T10:38:30.867Z INFO basket: served request 238 in 12 ms
2026-12-31T10:38:30.867Z INFO cart: served request 238 in 12 ms
2026-12-31T10:38:31.867Z INFO basket: served request 237 in 12 ms
2026-12-31T10:38:31.867Z INFO cart: served request 237 in 12 ms
2026-12-31T10:38:32.867Z INFO basket: served request 236 in 12 ms
2026-12-31T10:38:32.867Z INFO cart: served request 236 in 12 ms
2026-12-31T10:38:33.867Z INFO basket: served request 235 in 12 ms
2026-12-31T10:38:33.867Z INFO cart: served request 235 in 12 ms
2026-12-31T10:38:34.867Z INFO basket: served request 234 in 12 ms
2026-12-31T10:38:34.867Z INFO cart: served request 234 in 12 ms
2026-12-31T10:38:35.867Z INFO basket: served request 233 in 12 ms
2026-12-31T10:38:35.867Z INFO cart: served request 233 in 12 ms
2026-12-31T10:38:36.867Z INFO basket: served request 232 in 12 ms
2026-12-31T10:38:36.867Z INFO cart: served request 232 in 12 ms
2026-12-31T10:38:37.867Z INFO basket: served request 231 in 12 ms
2026-12-31T10:38:37.867Z INFO cart: served request 231 in 12 ms
2026-12-31T10:38:38.867Z INFO basket: served request 230 in 12 ms
2026-12-31T10:38:38.867Z INFO cart: served request 230 in 12 ms
2026-12-31T10:38:39.867Z INFO basket: served request 229 in 12 ms
2026-12-31T10:38:39.867Z INFO cart: served request 229 in 12 ms
2026-12-31T10:38:40.867Z INFO basket: served request 228 in 12 ms
2026-12-31T10:38:40.867Z INFO cart: served request 228 in 12 ms
2026-12-31T10:38:41.867Z INFO basket: served request 227 in 12 ms
2026-12-31T10:38:41.867Z INFO cart: served request 227 in 12 ms
2026-12-31T10:38:42.867Z INFO basket: served request 226 in 12 ms
2026-12-31T10:38:42.867Z INFO cart: served request 226 in 12 ms
2026-12-31T10:38:43.867Z INFO basket: served request 225 in 12 ms
2026-12-31T10:38:43.867Z INFO cart: served request 225 in 12 ms
2026-12-31T10:38:44.867Z INFO basket: served request 224 in 12 ms
2026-12-31T10:38:44.867Z INFO cart: served request 224 in 12 ms
2026-12-31T10:38:45.867Z INFO basket: served request 223 in 12 ms
2026-12-31T10:38:45.867Z INFO cart: served request 223 in 12 ms
2026-12-31T10:38:46.867Z INFO basket: served request 222 in 12 ms
2026-12-31T10:38:46.867Z INFO cart: served request 222 in 12 ms
2026-12-31T10:38:47.867Z INFO basket: served request 221 in 12 ms
2026-12-31T10:38:47.867Z INFO cart: served request 221 in 12 ms
2026-12-31T10:38:48.867Z INFO basket: served request 220 in 12 ms
2026-12-31T10:38:48.867Z INFO cart: served request 220 in 12 ms
2026-12-31T10:38:49.867Z INFO basket: served request 219 in 12 ms
2026-12-31T10:38:49.867Z INFO cart: served request 219 in 12 ms
2026-12-31T10:38:50.867Z INFO basket: served request 218 in 12 ms
2026-12-31T10:38:50.867Z INFO cart: served request 218 in 12 ms
2026-12-31T10:38:51.867Z INFO basket: served request 217 in 12 ms
2026-12-31T10:38:51.867Z INFO cart: served request 217 in 12 ms
2026-12-31T10:38:52.867Z INFO basket: served request 216 in 12 ms
2026-12-31T10:38:52.867Z INFO cart: served request 216 in 12 ms
2026-12-31T10:38:53.867Z INFO basket: served request 215 in 12 ms
2026-12-31T10:38:53.867Z INFO cart: served request 215 in 12 ms
2026-12-31T10:38:54.867Z INFO basket: served request 214 in 12 ms
2026-12-31T10:38:54.867Z INFO cart: served request 214 in 12 ms
2026-12-31T10:38:55.867Z INFO basket: served request 213 in 12 ms
2026-12-31T10:38:55.867Z INFO cart: served request 213 in 12 ms
2026-12-31T10:38:56.867Z INFO basket: served request 212 in 12 ms
2026-12-31T10:38:56.867Z INFO cart: served request 212 in 12 ms
2026-12-31T10:38:57.867Z INFO basket: served request 211 in 12 ms
2026-12-31T10:38:57.867Z INFO cart: served request 211 in 12 ms
2026-12-31T10:38:58.867Z INFO basket: served request 210 in 12 ms
2026-12-31T10:38:58.867Z INFO cart: served request 210 in 12 ms
2026-12-31T10:38:59.867Z INFO basket: served request 209 in 12 ms
2026-12-31T10:38:59.867Z INFO cart: served request 209 in 12 ms
2026-12-31T10:39:00.867Z INFO basket: served request 208 in 12 ms
2026-12-31T10:39:00.867Z INFO cart: served request 208 in 12 ms
2026-12-31T10:39:01.867Z INFO basket: served request 207 in 12 ms
2026-12-31T10:39:01.867Z INFO cart: served request 207 in 12 ms
2026-12-31T10:39:02.867Z INFO basket: served request 206 in 12 ms
2026-12-31T10:39:02.867Z INFO cart: served request 206 in 12 ms
2026-12-31T10:39:03.867Z INFO basket: served request 205 in 12 ms
2026-12-31T10:39:03.867Z INFO cart: served request 205 in 12 ms
2026-12-31T10:39:04.867Z INFO basket: served request 204 in 12 ms
2026-12-31T10:39:04.867Z INFO cart: served request 204 in 12 ms
2026-12-31T10:39:05.867Z INFO basket: served request 203 in 12 ms
2026-12-31T10:39:05.867Z INFO cart: served request 203 in 12 ms
2026-12-31T10:39:06.867Z INFO basket: served request 202 in 12 ms
2026-12-31T10:39:06.867Z INFO cart: served request 202 in 12 ms
2026-12-31T10:39:07.867Z INFO basket: served request 201 in 12 ms
2026-12-31T10:39:07.867Z INFO cart: served request 201 in 12 ms
2026-12-31T10:39:08.867Z INFO basket: served request 200 in 12 ms
2026-12-31T10:39:08.867Z INFO cart: served request 200 in 12 ms
2026-12-31T10:39:09.867Z INFO basket: served request 199 in 12 ms
2026-12-31T10:39:09.867Z INFO cart: served request 199 in 12 ms
2026-12-31T10:39:10.867Z INFO basket: served request 198 in 12 ms
2026-12-31T10:39:10.867Z INFO cart: served request 198 in 12 ms
2026-12-31T10:39:11.867Z INFO basket: served request 197 in 12 ms
2026-12-31T10:39:11.867Z INFO cart: served request 197 in 12 ms
2026-12-31T10:39:12.867Z INFO basket: served request 196 in 12 ms
2026-12-31T10:39:12.867Z INFO cart: served request 196 in 12 ms
2026-12-31T10:39:13.867Z INFO basket: served request 195 in 12 ms
2026-12-31T10:39:13.867Z INFO cart: served request 195 in 12 ms
2026-12-31T10:39:14.867Z INFO basket: served request 194 in 12 ms
2026-12-31T10:39:14.867Z INFO cart: served request 194 in 12 ms
2026-12-31T10:39:15.867Z INFO basket: served request 193 in 12 ms
2026-12-31T10:39:15.867Z INFO cart: served request 193 in 12 ms
2026-12-31T10:39:16.867Z INFO basket: served request 192 in 12 ms
2026-12-31T10:39:16.867Z INFO cart: served request 192 in 12 ms
2026-12-31T10:39:17.867Z INFO basket: served request 191 in 12 ms
2026-12-31T10:39:17.867Z INFO cart: served request 191 in 12 ms
2026-12-31T10:39:18.867Z INFO basket: served request 190 in 12 ms
2026-12-31T10:39:18.867Z INFO cart: served request 190 in 12 ms
2026-12-31T10:39:19.867Z INFO basket: served request 189 in 12 ms
2026-12-31T10:39:19.867Z INFO cart: served request 189 in 12 ms
2026-12-31T10:39:20.867Z INFO basket: served request 188 in 12 ms
2026-12-31T10:39:20.867Z INFO cart: served request 188 in 12 ms
2026-12-31T10:39:21.867Z INFO basket: served request 187 in 12 ms
2026-12-31T10:39:21.867Z INFO cart: served request 187 in 12 ms
2026-12-31T10:39:22.867Z INFO basket: served request 186 in 12 ms
2026-12-31T10:39:22.867Z INFO cart: served request 186 in 12 ms
2026-12-31T10:39:23.867Z INFO basket: served request 185 in 12 ms
2026-12-31T10:39:23.867Z INFO cart: served request 185 in 12 ms
2026-12-31T10:39:24.867Z INFO basket: served request 184 in 12 ms
2026-12-31T10:39:24.867Z INFO cart: served request 184 in 12 ms
2026-12-31T10:39:25.867Z INFO basket: served request 183 in 12 ms
2026-12-31T10:39:25.867Z INFO cart: served request 183 in 12 ms
2026-12-31T10:39:26.867Z INFO basket: served request 182 in 12 ms
2026-12-31T10:39:26.867Z INFO cart: served request 182 in 12 ms
2026-12-31T10:39:27.867Z INFO basket: served request 181 in 12 ms
2026-12-31T10:39:27.867Z INFO cart: served request 181 in 12 ms
2026-12-31T10:39:28.867Z INFO basket: served request 180 in 12 ms
2026-12-31T10:39:28.867Z INFO cart: served request 180 in 12 ms
2026-12-31T10:39:29.867Z INFO basket: served request 179 in 12 ms
2026-12-31T10:39:29.867Z INFO cart: served request 179 in 12 ms
2026-12-31T10:39:30.867Z INFO basket: served request 178 in 12 ms
2026-12-31T10:39:30.867Z INFO cart: served request 178 in 12 ms
2026-12-31T10:39:31.867Z INFO basket: served request 177 in 12 ms
2026-12-31T10:39:31.867Z INFO cart: served request 177 in 12 ms
2026-12-31T10:39:32.867Z INFO basket: served request 176 in 12 ms
2026-12-31T10:39:32.867Z INFO cart: served request 176 in 12 ms
2026-12-31T10:39:33.867Z INFO basket: served request 175 in 12 ms
2026-12-31T10:39:33.867Z INFO cart: served request 175 in 12 ms
2026-12-31T10:39:34.867Z INFO basket: served request 174 in 12 ms
2026-12-31T10:39:34.867Z INFO cart: served request 174 in 12 ms
2026-12-31T10:39:35.867Z INFO basket: served request 173 in 12 ms
2026-12-31T10:39:35.867Z INFO cart: served request 173 in 12 ms
2026-12-31T10:39:36.867Z INFO basket: served request 172 in 12 ms
2026-12-31T10:39:36.867Z INFO cart: served request 172 in 12 ms
2026-12-31T10:39:37.867Z INFO basket: served request 171 in 12 ms
2026-12-31T10:39:37.867Z INFO cart: served request 171 in 12 ms
2026-12-31T10:39:38.867Z INFO basket: served request 170 in 12 ms
2026-12-31T10:39:38.867Z INFO cart: served request 170 in 12 ms
2026-12-31T10:39:39.867Z INFO basket: served request 169 in 12 ms
2026-12-31T10:39:39.867Z INFO cart: served request 169 in 12 ms
2026-12-31T10:39:40.867Z INFO basket: served request 168 in 12 ms
2026-12-31T10:39:40.867Z INFO cart: served request 168 in 12 ms
2026-12-31T10:39:41.867Z INFO basket: served request 167 in 12 ms
2026-12-31T10:39:41.867Z INFO cart: served request 167 in 12 ms
2026-12-31T10:39:42.867Z INFO basket: served request 166 in 12 ms
2026-12-31T10:39:42.867Z INFO cart: served request 166 in 12 ms
2026-12-31T10:39:43.867Z INFO basket: served request 165 in 12 ms
2026-12-31T10:39:43.867Z INFO cart: served request 165 in 12 ms
2026-12-31T10:39:44.867Z INFO basket: served request 164 in 12 ms
2026-12-31T10:39:44.867Z INFO cart: served request 164 in 12 ms
2026-12-31T10:39:45.867Z INFO basket: served request 163 in 12 ms
2026-12-31T10:39:45.867Z INFO cart: served request 163 in 12 ms
2026-12-31T10:39:46.867Z INFO basket: served request 162 in 12 ms
2026-12-31T10:39:46.867Z INFO cart: served request 162 in 12 ms
2026-12-31T10:39:47.867Z INFO basket: served request 161 in 12 ms
2026-12-31T10:39:47.867Z INFO cart: served request 161 in 12 ms
2026-12-31T10:39:48.867Z INFO basket: served request 160 in 12 ms
2026-12-31T10:39:48.867Z INFO cart: served request 160 in 12 ms
2026-12-31T10:39:49.867Z INFO basket: served request 159 in 12 ms
2026-12-31T10:39:49.867Z INFO cart: served request 159 in 12 ms
2026-12-31T10:39:50.867Z INFO basket: served request 158 in 12 ms
2026-12-31T10:39:50.867Z INFO cart: served request 158 in 12 ms
2026-12-31T10:39:51.867Z INFO basket: served request 157 in 12 ms
2026-12-31T10:39:51.867Z INFO cart: served request 157 in 12 ms
2026-12-31T10:39:52.867Z INFO basket: served request 156 in 12 ms
2026-12-31T10:39:52.867Z INFO cart: served request 156 in 12 ms
2026-12-31T10:39:53.867Z INFO basket: served request 155 in 12 ms
2026-12-31T10:39:53.867Z INFO cart: served request 155 in 12 ms
2026-12-31T10:39:54.867Z INFO basket: served request 154 in 12 ms
2026-12-31T10:39:54.867Z INFO cart: served request 154 in 12 ms
2026-12-31T10:39:55.867Z INFO basket: served request 153 in 12 ms
2026-12-31T10:39:55.867Z INFO cart: served request 153 in 12 ms
2026-12-31T10:39:56.867Z INFO basket: served request 152 in 12 ms
2026-12-31T10:39:56.867Z INFO cart: served request 152 in 12 ms
2026-12-31T10:39:57.867Z INFO basket: served request 151 in 12 ms
2026-12-31T10:39:57.867Z INFO cart: served request 151 in 12 ms
2026-12-31T10:39:58.867Z INFO basket: served request 150 in 12 ms
2026-12-31T10:39:58.867Z INFO cart: served request 150 in 12 ms
2026-12-31T10:39:59.867Z INFO basket: served request 149 in 12 ms
2026-12-31T10:39:59.867Z INFO cart: served request 149 in 12 ms
2026-12-31T10:40:00.867Z INFO basket: served request 148 in 12 ms
2026-12-31T10:40:00.867Z INFO cart: served request 148 in 12 ms
2026-12-31T10:40:01.867Z INFO basket: served request 147 in 12 ms
2026-12-31T10:40:01.867Z INFO cart: served request 147 in 12 ms
2026-12-31T10:40:02.867Z INFO basket: served request 146 in 12 ms
2026-12-31T10:40:02.867Z INFO cart: served request 146 in 12 ms
2026-12-31T10:40:03.867Z INFO basket: served request 145 in 12 ms
2026-12-31T10:40:03.867Z INFO cart: served request 145 in 12 ms
2026-12-31T10:40:04.867Z INFO basket: served request 144 in 12 ms
2026-12-31T10:40:04.867Z INFO cart: served request 144 in 12 ms
2026-12-31T10:40:05.867Z INFO basket: served request 143 in 12 ms
2026-12-31T10:40:05.867Z INFO cart: served request 143 in 12 ms
2026-12-31T10:40:06.867Z INFO basket: served request 142 in 12 ms
2026-12-31T10:40:06.867Z INFO cart: served request 142 in 12 ms
2026-12-31T10:40:07.867Z INFO basket: served request 141 in 12 ms
2026-12-31T10:40:07.867Z INFO cart: served request 141 in 12 ms
2026-12-31T10:40:08.867Z INFO basket: served request 140 in 12 ms
2026-12-31T10:40:08.867Z INFO cart: served request 140 in 12 ms
2026-12-31T10:40:09.867Z INFO basket: served request 139 in 12 ms
2026-12-31T10:40:09.867Z INFO cart: served request 139 in 12 ms
2026-12-31T10:40:10.867Z INFO basket: served request 138 in 12 ms
2026-12-31T10:40:10.867Z INFO cart: served request 138 in 12 ms
2026-12-31T10:40:11.867Z INFO basket: served request 137 in 12 ms
2026-12-31T10:40:11.867Z INFO cart: served request 137 in 12 ms
2026-12-31T10:40:12.867Z INFO basket: served request 136 in 12 ms
2026-12-31T10:40:12.867Z INFO cart: served request 136 in 12 ms
2026-12-31T10:40:13.867Z INFO basket: served request 135 in 12 ms
2026-12-31T10:40:13.867Z INFO cart: served request 135 in 12 ms
2026-12-31T10:40:14.867Z INFO basket: served request 134 in 12 ms
2026-12-31T10:40:14.867Z INFO cart: served request 134 in 12 ms
2026-12-31T10:40:15.867Z INFO basket: served request 133 in 12 ms
2026-12-31T10:40:15.867Z INFO cart: served request 133 in 12 ms
2026-12-31T10:40:16.867Z INFO basket: served request 132 in 12 ms
2026-12-31T10:40:16.867Z INFO cart: served request 132 in 12 ms
2026-12-31T10:40:17.867Z INFO basket: served request 131 in 12 ms
2026-12-31T10:40:17.867Z INFO cart: served request 131 in 12 ms
2026-12-31T10:40:18.867Z INFO basket: served request 130 in 12 ms
2026-12-31T10:40:18.867Z INFO cart: served request 130 in 12 ms
2026-12-31T10:40:19.867Z INFO basket: served request 129 in 12 ms
2026-12-31T10:40:19.867Z INFO cart: served request 129 in 12 ms
2026-12-31T10:40:20.867Z INFO basket: served request 128 in 12 ms
2026-12-31T10:40:20.867Z INFO cart: served request 128 in 12 ms
2026-12-31T10:40:21.867Z INFO basket: served request 127 in 12 ms
2026-12-31T10:40:21.867Z INFO cart: served request 127 in 12 ms
2026-12-31T10:40:22.867Z INFO basket: served request 126 in 12 ms
2026-12-31T10:40:22.867Z INFO cart: served request 126 in 12 ms
2026-12-31T10:40:23.867Z INFO basket: served request 125 in 12 ms
2026-12-31T10:40:23.867Z INFO cart: served request 125 in 12 ms
2026-12-31T10:40:24.867Z INFO basket: served request 124 in 12 ms
2026-12-31T10:40:24.867Z INFO cart: served request 124 in 12 ms
2026-12-31T10:40:25.867Z INFO basket: served request 123 in 12 ms
2026-12-31T10:40:25.867Z INFO cart: served request 123 in 12 ms
2026-12-31T10:40:26.867Z INFO basket: served request 122 in 12 ms
2026-12-31T10:40:26.867Z INFO cart: served request 122 in 12 ms
2026-12-31T10:40:27.867Z INFO basket: served request 121 in 12 ms
2026-12-31T10:40:27.867Z INFO cart: served request 121 in 12 ms
2026-12-31T10:40:28.867Z INFO basket: served request 120 in 12 ms
2026-12-31T10:40:28.867Z INFO cart: served request 120 in 12 ms
2026-12-31T10:40:29.867Z INFO basket: served request 119 in 12 ms
2026-12-31T10:40:29.867Z INFO cart: served request 119 in 12 ms
2026-12-31T10:40:30.867Z INFO basket: served request 118 in 12 ms
2026-12-31T10:40:30.867Z INFO cart: served request 118 in 12 ms
2026-12-31T10:40:31.867Z INFO basket: served request 117 in 12 ms
2026-12-31T10:40:31.867Z INFO cart: served request 117 in 12 ms
2026-12-31T10:40:32.867Z INFO basket: served request 116 in 12 ms
2026-12-31T10:40:32.867Z INFO cart: served request 116 in 12 ms
2026-12-31T10:40:33.867Z INFO basket: served request 115 in 12 ms
2026-12-31T10:40:33.867Z INFO cart: served request 115 in 12 ms
2026-12-31T10:40:34.867Z INFO basket: served request 114 in 12 ms
2026-12-31T10:40:34.867Z INFO cart: served request 114 in 12 ms
2026-12-31T10:40:35.867Z INFO basket: served request 113 in 12 ms
2026-12-31T10:40:35.867Z INFO cart: served request 113 in 12 ms
2026-12-31T10:40:36.867Z INFO basket: served request 112 in 12 ms
2026-12-31T10:40:36.867Z INFO cart: served request 112 in 12 ms
2026-12-31T10:40:37.867Z INFO basket: served request 111 in 12 ms
2026-12-31T10:40:37.867Z INFO cart: served request 111 in 12 ms
2026-12-31T10:40:38.867Z INFO basket: served request 110 in 12 ms
2026-12-31T10:40:38.867Z INFO cart: served request 110 in 12 ms
2026-12-31T10:40:39.867Z INFO basket: served request 109 in 12 ms
2026-12-31T10:40:39.867Z INFO cart: served request 109 in 12 ms
2026-12-31T10:40:40.867Z INFO basket: served request 108 in 12 ms
2026-12-31T10:40:40.867Z INFO cart: served request 108 in 12 ms
2026-12-31T10:40:41.867Z INFO basket: served request 107 in 12 ms
2026-12-31T10:40:41.867Z INFO cart: served request 107 in 12 ms
2026-12-31T10:40:42.867Z INFO basket: served request 106 in 12 ms
2026-12-31T10:40:42.867Z INFO cart: served request 106 in 12 ms
2026-12-31T10:40:43.867Z INFO basket: served request 105 in 12 ms
2026-12-31T10:40:43.867Z INFO cart: served request 105 in 12 ms
2026-12-31T10:40:44.867Z INFO basket: served request 104 in 12 ms
2026-12-31T10:40:44.867Z INFO cart: served request 104 in 12 ms
2026-12-31T10:40:45.867Z INFO basket: served request 103 in 12 ms
2026-12-31T10:40:45.867Z INFO cart: served request 103 in 12 ms
2026-12-31T10:40:46.867Z INFO basket: served request 102 in 12 ms
2026-12-31T10:40:46.867Z INFO cart: served request 102 in 12 ms
2026-12-31T10:40:47.867Z INFO basket: served request 101 in 12 ms
2026-12-31T10:40:47.867Z INFO cart: served request 101 in 12 ms
2026-12-31T10:40:48.867Z INFO basket: served request 100 in 12 ms
2026-12-31T10:40:48.867Z INFO cart: served request 100 in 12 ms
2026-12-31T10:40:49.867Z INFO basket: served request 99 in 12 ms
2026-12-31T10:40:49.867Z INFO cart: served request 99 in 12 ms
2026-12-31T10:40:50.867Z INFO basket: served request 98 in 12 ms
2026-12-31T10:40:50.867Z INFO cart: served request 98 in 12 ms
2026-12-31T10:40:51.867Z INFO basket: served request 97 in 12 ms
2026-12-31T10:40:51.867Z INFO cart: served request 97 in 12 ms
2026-12-31T10:40:52.867Z INFO basket: served request 96 in 12 ms
2026-12-31T10:40:52.867Z INFO cart: served request 96 in 12 ms
2026-12-31T10:40:53.867Z INFO basket: served request 95 in 12 ms
2026-12-31T10:40:53.867Z INFO cart: served request 95 in 12 ms
2026-12-31T10:40:54.867Z INFO basket: served request 94 in 12 ms
2026-12-31T10:40:54.867Z INFO cart: served request 94 in 12 ms
2026-12-31T10:40:55.867Z INFO basket: served request 93 in 12 ms
2026-12-31T10:40:55.867Z INFO cart: served request 93 in 12 ms
2026-12-31T10:40:56.867Z INFO basket: served request 92 in 12 ms
2026-12-31T10:40:56.867Z INFO cart: served request 92 in 12 ms
2026-12-31T10:40:57.867Z INFO basket: served request 91 in 12 ms
2026-12-31T10:40:57.867Z INFO cart: served request 91 in 12 ms
2026-12-31T10:40:58.867Z INFO basket: served request 90 in 12 ms
2026-12-31T10:40:58.867Z INFO cart: served request 90 in 12 ms
2026-12-31T10:40:59.867Z INFO basket: served request 89 in 12 ms
2026-12-31T10:40:59.867Z INFO cart: served request 89 in 12 ms
2026-12-31T10:41:00.867Z INFO basket: served request 88 in 12 ms
2026-12-31T10:41:00.867Z INFO cart: served request 88 in 12 ms
2026-12-31T10:41:01.867Z INFO basket: served request 87 in 12 ms
2026-12-31T10:41:01.867Z INFO cart: served request 87 in 12 ms
2026-12-31T10:41:02.867Z INFO basket: served request 86 in 12 ms
2026-12-31T10:41:02.867Z INFO cart: served request 86 in 12 ms
2026-12-31T10:41:03.867Z INFO basket: served request 85 in 12 ms
2026-12-31T10:41:03.867Z INFO cart: served request 85 in 12 ms
2026-12-31T10:41:04.867Z INFO basket: served request 84 in 12 ms
2026-12-31T10:41:04.867Z INFO cart: served request 84 in 12 ms
2026-12-31T10:41:05.867Z INFO basket: served request 83 in 12 ms
2026-12-31T10:41:05.867Z INFO cart: served request 83 in 12 ms
2026-12-31T10:41:06.867Z INFO basket: served request 82 in 12 ms
2026-12-31T10:41:06.867Z INFO cart: served request 82 in 12 ms
2026-12-31T10:41:07.867Z INFO basket: served request 81 in 12 ms
2026-12-31T10:41:07.867Z INFO cart: served request 81 in 12 ms
2026-12-31T10:41:08.867Z INFO basket: served request 80 in 12 ms
2026-12-31T10:41:08.867Z INFO cart: served request 80 in 12 ms
2026-12-31T10:41:09.867Z INFO basket: served request 79 in 12 ms
2026-12-31T10:41:09.867Z INFO cart: served request 79 in 12 ms
2026-12-31T10:41:10.867Z INFO basket: served request 78 in 12 ms
2026-12-31T10:41:10.867Z INFO cart: served request 78 in 12 ms
2026-12-31T10:41:11.867Z INFO basket: served request 77 in 12 ms
2026-12-31T10:41:11.867Z INFO cart: served request 77 in 12 ms
2026-12-31T10:41:12.867Z INFO basket: served request 76 in 12 ms
2026-12-31T10:41:12.867Z INFO cart: served request 76 in 12 ms
2026-12-31T10:41:13.867Z INFO basket: served request 75 in 12 ms
2026-12-31T10:41:13.867Z INFO cart: served request 75 in 12 ms
2026-12-31T10:41:14.867Z INFO basket: served request 74 in 12 ms
2026-12-31T10:41:14.867Z INFO cart: served request 74 in 12 ms
2026-12-31T10:41:15.867Z INFO basket: served request 73 in 12 ms
2026-12-31T10:41:15.867Z INFO cart: served request 73 in 12 ms
2026-12-31T10:41:16.867Z INFO basket: served request 72 in 12 ms
2026-12-31T10:41:16.867Z INFO cart: served request 72 in 12 ms
2026-12-31T10:41:17.867Z INFO basket: served request 71 in 12 ms
2026-12-31T10:41:17.867Z INFO cart: served request 71 in 12 ms
2026-12-31T10:41:18.867Z INFO basket: served request 70 in 12 ms
2026-12-31T10:41:18.867Z INFO cart: served request 70 in 12 ms
2026-12-31T10:41:19.867Z INFO basket: served request 69 in 12 ms
2026-12-31T10:41:19.867Z INFO cart: served request 69 in 12 ms
2026-12-31T10:41:20.867Z INFO basket: served request 68 in 12 ms
2026-12-31T10:41:20.867Z INFO cart: served request 68 in 12 ms
2026-12-31T10:41:21.867Z INFO basket: served request 67 in 12 ms
2026-12-31T10:41:21.867Z INFO cart: served request 67 in 12 ms
2026-12-31T10:41:22.867Z INFO basket: served request 66 in 12 ms
2026-12-31T10:41:22.867Z INFO cart: served request 66 in 12 ms
2026-12-31T10:41:23.867Z INFO basket: served request 65 in 12 ms
2026-12-31T10:41:23.867Z INFO cart: served request 65 in 12 ms
2026-12-31T10:41:24.867Z INFO basket: served request 64 in 12 ms
2026-12-31T10:41:24.867Z INFO cart: served request 64 in 12 ms
2026-12-31T10:41:25.867Z INFO basket: served request 63 in 12 ms
2026-12-31T10:41:25.867Z INFO cart: served request 63 in 12 ms
2026-12-31T10:41:26.867Z INFO basket: served request 62 in 12 ms
2026-12-31T10:41:26.867Z INFO cart: served request 62 in 12 ms
2026-12-31T10:41:27.867Z INFO basket: served request 61 in 12 ms
2026-12-31T10:41:27.867Z INFO cart: served request 61 in 12 ms
2026-12-31T10:41:28.867Z INFO basket: served request 60 in 12 ms
2026-12-31T10:41:28.867Z INFO cart: served request 60 in 12 ms
2026-12-31T10:41:29.867Z INFO basket: served request 59 in 12 ms
2026-12-31T10:41:29.867Z INFO cart: served request 59 in 12 ms
2026-12-31T10:41:29.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:29.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:30.867Z INFO basket: served request 58 in 12 ms
2026-12-31T10:41:30.867Z INFO cart: served request 58 in 12 ms
2026-12-31T10:41:30.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:30.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:31.867Z INFO basket: served request 57 in 12 ms
2026-12-31T10:41:31.867Z INFO cart: served request 57 in 12 ms
2026-12-31T10:41:31.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:31.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:32.867Z INFO basket: served request 56 in 12 ms
2026-12-31T10:41:32.867Z INFO cart: served request 56 in 12 ms
2026-12-31T10:41:32.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:32.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:33.867Z INFO basket: served request 55 in 12 ms
2026-12-31T10:41:33.867Z INFO cart: served request 55 in 12 ms
2026-12-31T10:41:33.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:33.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:34.867Z INFO basket: served request 54 in 12 ms
2026-12-31T10:41:34.867Z INFO cart: served request 54 in 12 ms
2026-12-31T10:41:34.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:34.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:35.867Z INFO basket: served request 53 in 12 ms
2026-12-31T10:41:35.867Z INFO cart: served request 53 in 12 ms
2026-12-31T10:41:35.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:35.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:36.867Z INFO basket: served request 52 in 12 ms
2026-12-31T10:41:36.867Z INFO cart: served request 52 in 12 ms
2026-12-31T10:41:36.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:36.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:37.867Z INFO basket: served request 51 in 12 ms
2026-12-31T10:41:37.867Z INFO cart: served request 51 in 12 ms
2026-12-31T10:41:37.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:37.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:38.867Z INFO basket: served request 50 in 12 ms
2026-12-31T10:41:38.867Z INFO cart: served request 50 in 12 ms
2026-12-31T10:41:38.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:38.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:39.867Z INFO basket: served request 49 in 12 ms
2026-12-31T10:41:39.867Z INFO cart: served request 49 in 12 ms
2026-12-31T10:41:39.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:39.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:40.867Z INFO basket: served request 48 in 12 ms
2026-12-31T10:41:40.867Z INFO cart: served request 48 in 12 ms
2026-12-31T10:41:40.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:40.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:41.867Z INFO basket: served request 47 in 12 ms
2026-12-31T10:41:41.867Z INFO cart: served request 47 in 12 ms
2026-12-31T10:41:41.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:41.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:42.867Z INFO basket: served request 46 in 12 ms
2026-12-31T10:41:42.867Z INFO cart: served request 46 in 12 ms
2026-12-31T10:41:42.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:42.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:43.867Z INFO basket: served request 45 in 12 ms
2026-12-31T10:41:43.867Z INFO cart: served request 45 in 12 ms
2026-12-31T10:41:43.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:43.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:44.867Z INFO basket: served request 44 in 12 ms
2026-12-31T10:41:44.867Z INFO cart: served request 44 in 12 ms
2026-12-31T10:41:44.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:44.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:45.867Z INFO basket: served request 43 in 12 ms
2026-12-31T10:41:45.867Z INFO cart: served request 43 in 12 ms
2026-12-31T10:41:45.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:45.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:46.867Z INFO basket: served request 42 in 12 ms
2026-12-31T10:41:46.867Z INFO cart: served request 42 in 12 ms
2026-12-31T10:41:46.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:46.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:47.867Z INFO basket: served request 41 in 12 ms
2026-12-31T10:41:47.867Z INFO cart: served request 41 in 12 ms
2026-12-31T10:41:47.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:47.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:48.867Z INFO basket: served request 40 in 12 ms
2026-12-31T10:41:48.867Z INFO cart: served request 40 in 12 ms
2026-12-31T10:41:48.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:48.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:49.867Z INFO basket: served request 39 in 12 ms
2026-12-31T10:41:49.867Z INFO cart: served request 39 in 12 ms
2026-12-31T10:41:49.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:49.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:50.867Z INFO basket: served request 38 in 12 ms
2026-12-31T10:41:50.867Z INFO cart: served request 38 in 12 ms
2026-12-31T10:41:50.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:50.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:51.867Z INFO basket: served request 37 in 12 ms
2026-12-31T10:41:51.867Z INFO cart: served request 37 in 12 ms
2026-12-31T10:41:51.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:51.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:52.867Z INFO basket: served request 36 in 12 ms
2026-12-31T10:41:52.867Z INFO cart: served request 36 in 12 ms
2026-12-31T10:41:52.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:52.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:53.867Z INFO basket: served request 35 in 12 ms
2026-12-31T10:41:53.867Z INFO cart: served request 35 in 12 ms
2026-12-31T10:41:53.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:53.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:54.867Z INFO basket: served request 34 in 12 ms
2026-12-31T10:41:54.867Z INFO cart: served request 34 in 12 ms
2026-12-31T10:41:54.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:54.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:55.867Z INFO basket: served request 33 in 12 ms
2026-12-31T10:41:55.867Z INFO cart: served request 33 in 12 ms
2026-12-31T10:41:55.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:55.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:56.867Z INFO basket: served request 32 in 12 ms
2026-12-31T10:41:56.867Z INFO cart: served request 32 in 12 ms
2026-12-31T10:41:56.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:56.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:57.867Z INFO basket: served request 31 in 12 ms
2026-12-31T10:41:57.867Z INFO cart: served request 31 in 12 ms
2026-12-31T10:41:57.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:57.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:58.867Z INFO basket: served request 30 in 12 ms
2026-12-31T10:41:58.867Z INFO cart: served request 30 in 12 ms
2026-12-31T10:41:58.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:58.867Z ERROR cart: cannot reach redis
2026-12-31T10:41:59.867Z INFO basket: served request 29 in 12 ms
2026-12-31T10:41:59.867Z INFO cart: served request 29 in 12 ms
2026-12-31T10:41:59.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:41:59.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:00.867Z INFO basket: served request 28 in 12 ms
2026-12-31T10:42:00.867Z INFO cart: served request 28 in 12 ms
2026-12-31T10:42:00.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:00.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:01.867Z INFO basket: served request 27 in 12 ms
2026-12-31T10:42:01.867Z INFO cart: served request 27 in 12 ms
2026-12-31T10:42:01.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:01.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:02.867Z INFO basket: served request 26 in 12 ms
2026-12-31T10:42:02.867Z INFO cart: served request 26 in 12 ms
2026-12-31T10:42:02.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:02.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:03.867Z INFO basket: served request 25 in 12 ms
2026-12-31T10:42:03.867Z INFO cart: served request 25 in 12 ms
2026-12-31T10:42:03.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:03.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:04.867Z INFO basket: served request 24 in 12 ms
2026-12-31T10:42:04.867Z INFO cart: served request 24 in 12 ms
2026-12-31T10:42:04.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:04.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:05.867Z INFO basket: served request 23 in 12 ms
2026-12-31T10:42:05.867Z INFO cart: served request 23 in 12 ms
2026-12-31T10:42:05.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:05.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:06.867Z INFO basket: served request 22 in 12 ms
2026-12-31T10:42:06.867Z INFO cart: served request 22 in 12 ms
2026-12-31T10:42:06.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:06.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:07.867Z INFO basket: served request 21 in 12 ms
2026-12-31T10:42:07.867Z INFO cart: served request 21 in 12 ms
2026-12-31T10:42:07.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:07.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:08.867Z INFO basket: served request 20 in 12 ms
2026-12-31T10:42:08.867Z INFO cart: served request 20 in 12 ms
2026-12-31T10:42:08.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:08.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:09.867Z INFO basket: served request 19 in 12 ms
2026-12-31T10:42:09.867Z INFO cart: served request 19 in 12 ms
2026-12-31T10:42:09.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:09.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:10.867Z INFO basket: served request 18 in 12 ms
2026-12-31T10:42:10.867Z INFO cart: served request 18 in 12 ms
2026-12-31T10:42:10.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:10.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:11.867Z INFO basket: served request 17 in 12 ms
2026-12-31T10:42:11.867Z INFO cart: served request 17 in 12 ms
2026-12-31T10:42:11.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:11.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:12.867Z INFO basket: served request 16 in 12 ms
2026-12-31T10:42:12.867Z INFO cart: served request 16 in 12 ms
2026-12-31T10:42:12.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:12.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:13.867Z INFO basket: served request 15 in 12 ms
2026-12-31T10:42:13.867Z INFO cart: served request 15 in 12 ms
2026-12-31T10:42:13.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:13.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:14.867Z INFO basket: served request 14 in 12 ms
2026-12-31T10:42:14.867Z INFO cart: served request 14 in 12 ms
2026-12-31T10:42:14.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:14.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:15.867Z INFO basket: served request 13 in 12 ms
2026-12-31T10:42:15.867Z INFO cart: served request 13 in 12 ms
2026-12-31T10:42:15.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:15.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:16.867Z INFO basket: served request 12 in 12 ms
2026-12-31T10:42:16.867Z INFO cart: served request 12 in 12 ms
2026-12-31T10:42:16.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:16.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:17.867Z INFO basket: served request 11 in 12 ms
2026-12-31T10:42:17.867Z INFO cart: served request 11 in 12 ms
2026-12-31T10:42:17.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:17.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:18.867Z INFO basket: served request 10 in 12 ms
2026-12-31T10:42:18.867Z INFO cart: served request 10 in 12 ms
2026-12-31T10:42:18.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:18.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:19.867Z INFO basket: served request 9 in 12 ms
2026-12-31T10:42:19.867Z INFO cart: served request 9 in 12 ms
2026-12-31T10:42:19.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:19.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:20.867Z INFO basket: served request 8 in 12 ms
2026-12-31T10:42:20.867Z INFO cart: served request 8 in 12 ms
2026-12-31T10:42:20.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:20.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:21.867Z INFO basket: served request 7 in 12 ms
2026-12-31T10:42:21.867Z INFO cart: served request 7 in 12 ms
2026-12-31T10:42:21.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:21.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:22.867Z INFO basket: served request 6 in 12 ms
2026-12-31T10:42:22.867Z INFO cart: served request 6 in 12 ms
2026-12-31T10:42:22.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:22.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:23.867Z INFO basket: served request 5 in 12 ms
2026-12-31T10:42:23.867Z INFO cart: served request 5 in 12 ms
2026-12-31T10:42:23.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:23.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:24.867Z INFO basket: served request 4 in 12 ms
2026-12-31T10:42:24.867Z INFO cart: served request 4 in 12 ms
2026-12-31T10:42:24.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:24.867Z ERROR cart: cannot reach redis
2026-12-31T10:42:25.867Z INFO basket: served request 3 in 12 ms
2026-12-31T10:42:25.867Z INFO cart: served request 3 in 12 ms
2026-12-31T10:42:25.867Z ERROR basket: call to cart failed: 500
2026-12-31T10:42:25.867Z ERROR cart: cannot reach redis',NULL,NULL,1.7987137505150346756e+09);
INSERT INTO "evidence" VALUES('incident-65805ac33a7e4d7eb45bed8ec6ebd4de',3,'changes','2026-12-31T09:37:28Z to 2026-12-31T10:42:30Z','ok','1 change from 2026-12-31T09:37:28Z to 2026-12-31T10:42:30Z, deploys first.
2026-12-31T10:42:28Z search deploy: Deployed v42','2026-12-31T10:42:28Z search deploy: Deployed v42',NULL,NULL,1.79871375054921150212e+09);
INSERT INTO "evidence" VALUES('incident-65805ac33a7e4d7eb45bed8ec6ebd4de',4,'search_logs','logs of cart
logs of basket','ok','cart logged ×57: "cannot reach redis"
basket logged ×57: "call to cart failed: 500"
cart logs a new error ×57 since 10:41:29 UTC: "cannot reach redis".','cart logged ×57: "cannot reach redis"
basket logged ×57: "call to cart failed: 500"
cart logs a new error ×57 since 10:41:29 UTC: "cannot reach redis".
logs of cart
cannot reach redis
logs of basket
call to cart failed: 500',NULL,NULL,1.79871375061590075498e+09);
INSERT INTO "evidence" VALUES('incident-65805ac33a7e4d7eb45bed8ec6ebd4de',5,'find_suspects','the inspectors'' needs','ok','Inspected 2 components by 0 series; 2 findings.
cart logs a new error ×57 since 10:41:29 UTC: "cannot reach redis". basket has errors.
basket, code.errors: basket logs a new error ×57 since 10:41:29 UTC: "call to cart failed: 500".
cart, code.errors: cart logs a new error ×57 since 10:41:29 UTC: "cannot reach redis".','Inspected 2 components by 0 series; 2 findings.
cart logs a new error ×57 since 10:41:29 UTC: "cannot reach redis". basket has errors.
basket, code.errors: basket logs a new error ×57 since 10:41:29 UTC: "call to cart failed: 500".
cart, code.errors: cart logs a new error ×57 since 10:41:29 UTC: "cannot reach redis".
basket calls cart',NULL,NULL,1.79871375067445087437e+09);
INSERT INTO "evidence" VALUES('incident-65805ac33a7e4d7eb45bed8ec6ebd4de',6,'submit_report','{"summary": "cart is failing.", "cause": "It began in cart.", "service": "cart", "confidence": "medium", "claims": [{"text": "cart logs errors.", "evidence": ["E2"]}], "next_steps": ["Restart"]}','ok','Accepted.',NULL,NULL,NULL,1.79871375154703760142e+09);
INSERT INTO "evidence" VALUES('incident-65805ac33a7e4d7eb45bed8ec6ebd4de',7,'restart','{"service": "cart"}','ok','Proposal 2 waits for a person''s approval, and has its own card. It has not run yet.
touch restarted-cart',NULL,NULL,NULL,1.79871375204422783854e+09);
CREATE TABLE files (
	session_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	content BLOB NOT NULL, 
	CONSTRAINT files_pk PRIMARY KEY (session_id, name), 
	CONSTRAINT files_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "files" VALUES('slack-C0GENERAL-1798713745.000015','notes.txt','008ea0e21c72a4747240fdc01cfa724141a0155339160a34d40b922533c14b2d',30,1798713746.21167,X'54686520706F6F6C20686F6C647320323020636F6E6E656374696F6E732E');
CREATE TABLE inbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	session_id TEXT NOT NULL, 
	message TEXT NOT NULL, 
	author TEXT, 
	typed TEXT, 
	at DOUBLE NOT NULL, 
	CONSTRAINT inbox_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "inbox" VALUES(1,'incident-d88aa36fa0cd4a85bfe3620a776d6613','{"role": "user", "text": "(alert) HighErrorRate storefront began to fire.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79871373569357395172e+09);
INSERT INTO "inbox" VALUES(2,'incident-d88aa36fa0cd4a85bfe3620a776d6613','{"role": "user", "text": "(report) A pool of payments has run dry since 10:41:15 UTC: \"connection pool exhausted\". payments and storefront have errors.\nA pool of payments has run dry since 10:41:15 UTC: \"connection pool exhausted\". payments and storefront have errors.\nSuspects found by code, with high confidence. It began at 2026-12-31T10:41:15Z.\n1. payments: resource.pool\n   - [E4] payments logged \u00d757: \"connection pool exhausted\"\n   - [E4] storefront logged \u00d757: \"call to payments failed: 500\"\nShowing symptoms: payments, storefront\nMap: storefront (service) calls payments; payments (service)\nNot checked, so not known to be healthy: Metrics: no source is set up for this alert\nEvidence, which read_evidence opens:\n[E2] search_logs: 2 new kinds of error, such as this in payments, \u00d757: connection pool exhausted\n[E3] changes: No changes were seen from 2026-12-31T09:37:15Z to 2026-12-31T10:42:16Z.\n[E4] search_logs: payments logged \u00d757: \"connection pool exhausted\"\n[E5] find_suspects: Inspected 2 components by 0 series; 3 findings.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1798713736.663);
INSERT INTO "inbox" VALUES(3,'incident-d88aa36fa0cd4a85bfe3620a776d6613','{"role": "user", "text": "(report) payments is failing.\n{\"cause\":\"It began in payments.\",\"claims\":[{\"text\":\"payments logs errors.\",\"evidence\":[\"E2\"],\"verified\":true},{\"text\":\"payments logged \u00d757: \\\"connection pool exhausted\\\"\",\"evidence\":[\"E4\"],\"verified\":true},{\"text\":\"storefront logged \u00d757: \\\"call to payments failed: 500\\\"\",\"evidence\":[\"E4\"],\"verified\":true}],\"next_steps\":[\"See what in payments takes from the pool and does not give back.\",\"A restart of payments frees it for a while.\"]}", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79871374075024127964e+09);
INSERT INTO "inbox" VALUES(4,'incident-d88aa36fa0cd4a85bfe3620a776d6613','{"role": "user", "text": "Proposal 1 proposed (triage): touch restarted-payments\n", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79871374122093415255e+09);
INSERT INTO "inbox" VALUES(5,'incident-d88aa36fa0cd4a85bfe3620a776d6613','{"role": "user", "text": "Proposal 1 approved (alice (U0ALICE)): touch restarted-payments\n", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79871374154856538771e+09);
INSERT INTO "inbox" VALUES(6,'incident-d88aa36fa0cd4a85bfe3620a776d6613','{"role": "user", "text": "Proposal 1 done (PulseAgent): touch restarted-payments\ntouch exited with status 0.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79871374197842097278e+09);
INSERT INTO "inbox" VALUES(7,'incident-d88aa36fa0cd4a85bfe3620a776d6613','{"role": "user", "text": "(resolved) Every alert has resolved.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79871374326618409158e+09);
INSERT INTO "inbox" VALUES(8,'incident-d88aa36fa0cd4a85bfe3620a776d6613','{"role": "user", "text": "(verdict) \u2705 The fix held. The alert has been clear for 1 s since restart(service=payments). The new errors in the log have stopped.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79871374586742544172e+09);
INSERT INTO "inbox" VALUES(12,'incident-65805ac33a7e4d7eb45bed8ec6ebd4de','{"role": "user", "text": "(alert) CartErrors basket began to fire.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79871374919266533852e+09);
INSERT INTO "inbox" VALUES(13,'incident-65805ac33a7e4d7eb45bed8ec6ebd4de','{"role": "user", "text": "(report) cart logs a new error \u00d757 since 10:41:29 UTC: \"cannot reach redis\". basket has errors.\ncart logs a new error \u00d757 since 10:41:29 UTC: \"cannot reach redis\". basket has errors.\nSuspects found by code, with high confidence. It began at 2026-12-31T10:41:29Z.\n1. cart: code.errors\n   - [E4] cart logged \u00d757: \"cannot reach redis\"\n   - [E4] basket logged \u00d757: \"call to cart failed: 500\"\nShowing symptoms: basket, cart\nMap: basket (service) calls cart; cart (service)\nNot checked, so not known to be healthy: Metrics: no source is set up for this alert\nEvidence, which read_evidence opens:\n[E2] search_logs: 2 new kinds of error, such as this in basket, \u00d757: call to cart failed: 500\n[E3] changes: 1 change from 2026-12-31T09:37:28Z to 2026-12-31T10:42:30Z, deploys first.\n[E4] search_logs: cart logged \u00d757: \"cannot reach redis\"\n[E5] find_suspects: Inspected 2 components by 0 series; 2 findings.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79871375100606560714e+09);
INSERT INTO "inbox" VALUES(14,'incident-65805ac33a7e4d7eb45bed8ec6ebd4de','{"role": "user", "text": "(report) cart is failing.\n{\"cause\":\"It began in cart.\",\"claims\":[{\"text\":\"cart logs errors.\",\"evidence\":[\"E2\"],\"verified\":true},{\"text\":\"cart logged \u00d757: \\\"cannot reach redis\\\"\",\"evidence\":[\"E4\"],\"verified\":true},{\"text\":\"basket logged \u00d757: \\\"call to cart failed: 500\\\"\",\"evidence\":[\"E4\"],\"verified\":true}],\"next_steps\":[\"Read the error in the log of cart, and the code that raises it.\"]}", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.7987137516606860161e+09);
INSERT INTO "inbox" VALUES(15,'incident-65805ac33a7e4d7eb45bed8ec6ebd4de','{"role": "user", "text": "Proposal 2 proposed (triage): touch restarted-cart\n", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79871375196183800691e+09);
INSERT INTO "inbox" VALUES(16,'unanswered','{"role": "user", "text": "[2026-12-31T10:42:32Z] Ada: Is the disk full?", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}','Ada (UADA)','Is the disk full?',1.79871375251416850088e+09);
CREATE TABLE incidents (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	session_id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	title TEXT NOT NULL, 
	severity TEXT NOT NULL, 
	route TEXT NOT NULL, 
	labels TEXT NOT NULL, 
	generator_url TEXT NOT NULL, 
	started_at DOUBLE NOT NULL, 
	opened_at DOUBLE NOT NULL, 
	active_at DOUBLE NOT NULL, 
	resolved_at DOUBLE, 
	round INTEGER NOT NULL, 
	unseen TEXT NOT NULL, 
	diagnosis TEXT, 
	suspect TEXT, 
	report TEXT, 
	feedback TEXT, 
	correction TEXT, 
	fixed BOOLEAN NOT NULL, 
	joined INTEGER, 
	tokens INTEGER NOT NULL, earlier_votes TEXT DEFAULT '[]' NOT NULL, owner TEXT, blamed TEXT, fault TEXT, words TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT incidents_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE, 
	CONSTRAINT incidents_session_id_uq UNIQUE (session_id)
);
INSERT INTO "incidents" VALUES(1,'incident-d88aa36fa0cd4a85bfe3620a776d6613','alert','HighErrorRate','critical','#alerts','{"alertname": "HighErrorRate", "severity": "critical", "service": "storefront"}','',1.79871373550599288936e+09,1.79871373566704368589e+09,1.79871373550599288936e+09,1.79871374287056398394e+09,1,'{}','{"suspects": [{"service": "payments", "score": 0.9, "findings": [{"text": "payments logged \u00d757: \"connection pool exhausted\"", "evidence": ["E4"], "kind": "fault"}, {"text": "storefront logged \u00d757: \"call to payments failed: 500\"", "evidence": ["E4"], "kind": "fault"}], "onset": "2026-12-31T10:41:15Z", "fault": {"kind": "resource.pool", "summary": "A pool of payments has run dry since 10:41:15 UTC: \"connection pool exhausted\"."}}], "confidence": "high", "onset": "2026-12-31T10:41:15Z", "affected": ["payments", "storefront"], "expression": null, "new_errors": [["payments", "connection pool exhausted"], ["storefront", "call to payments failed: <*>"]], "signature": ["errors", "log: connection pool exhausted", "saturation"], "not_checked": ["Metrics: no source is set up for this alert"], "evidence": [{"id": "E2", "tool": "search_logs", "query": "logs from 2026-12-31T10:37:15Z to 2026-12-31T10:42:16Z", "status": "ok", "text": "2 new kinds of error, such as this in payments, \u00d757: connection pool exhausted\n114 errors and 0 warnings in 706 log records from 2026-12-31T10:37:15Z to 2026-12-31T10:42:16Z. 4 kinds, 2 new, with one example of each.\nNEW and (was N) compare with 2026-12-31T10:27:15Z to 2026-12-31T10:37:15Z.\nErrors/records: payments 57/353, storefront 57/353\nNEW ERROR payments \u00d757 10:41:15\u201310:42:11: connection pool exhausted\nNEW ERROR storefront \u00d757 10:41:15\u201310:42:11: call to payments failed: 500\nINFO payments \u00d7296 (was 302) 10:37:16\u201310:42:11: served request 298 in 12 ms\nINFO storefront \u00d7296 (was 302) 10:37:16\u201310:42:11: served request 298 in 12 ms", "detail": null, "link": null, "code": null}, {"id": "E3", "tool": "changes", "query": "2026-12-31T09:37:15Z to 2026-12-31T10:42:16Z", "status": "empty", "text": "No changes were seen from 2026-12-31T09:37:15Z to 2026-12-31T10:42:16Z.", "detail": null, "link": null, "code": null}, {"id": "E4", "tool": "search_logs", "query": "logs of payments\nlogs of storefront", "status": "ok", "text": "payments logged \u00d757: \"connection pool exhausted\"\nstorefront logged \u00d757: \"call to payments failed: 500\"\nA pool of payments has run dry since 10:41:15 UTC: \"connection pool exhausted\".", "detail": null, "link": null, "code": null}, {"id": "E5", "tool": "find_suspects", "query": "the inspectors'' needs", "status": "ok", "text": "Inspected 2 components by 0 series; 3 findings.\nA pool of payments has run dry since 10:41:15 UTC: \"connection pool exhausted\". payments and storefront have errors.\npayments, resource.pool: A pool of payments has run dry since 10:41:15 UTC: \"connection pool exhausted\".\npayments, code.errors: payments logs a new error \u00d757 since 10:41:15 UTC: \"connection pool exhausted\".\nstorefront, code.errors: storefront logs a new error \u00d757 since 10:41:15 UTC: \"call to payments failed: 500\".", "detail": null, "link": null, "code": null}], "chart": null, "headline": "A pool of payments has run dry since 10:41:15 UTC: \"connection pool exhausted\". payments and storefront have errors.", "nothing_worse": false, "steps": ["See what in payments takes from the pool and does not give back.", "A restart of payments frees it for a while."], "deploy": null, "shipped": null, "asides": [], "technology": "service", "aliases": [], "nearby": ["storefront (service) calls payments", "payments (service)"], "path": ["storefront", "payments"]}','payments','{"summary": "payments is failing.", "cause": "It began in payments.", "confidence": "medium", "written_by": "model", "suspects": [{"service": "payments", "score": 0.9, "evidence": ["E4"], "fault": {"kind": "resource.pool", "summary": "A pool of payments has run dry since 10:41:15 UTC: \"connection pool exhausted\"."}}], "claims": [{"text": "payments logs errors.", "evidence": ["E2"], "verified": true}, {"text": "payments logged \u00d757: \"connection pool exhausted\"", "evidence": ["E4"], "verified": true}, {"text": "storefront logged \u00d757: \"call to payments failed: 500\"", "evidence": ["E4"], "verified": true}], "next_steps": ["See what in payments takes from the pool and does not give back.", "A restart of payments frees it for a while."], "risk": "", "undo": "", "runbook": null, "not_checked": ["Metrics: no source is set up for this alert"], "action": null, "evidence": [{"id": "E1", "tool": "alert", "query": "HighErrorRate", "status": "ok", "summary": "HighErrorRate began to fire at 2026-12-31T10:42:15Z", "link": null}, {"id": "E2", "tool": "search_logs", "query": "logs from 2026-12-31T10:37:15Z to 2026-12-31T10:42:16Z", "status": "ok", "summary": "2 new kinds of error, such as this in payments, \u00d757: connection pool exhausted", "link": null}, {"id": "E3", "tool": "changes", "query": "2026-12-31T09:37:15Z to 2026-12-31T10:42:16Z", "status": "empty", "summary": "No changes were seen from 2026-12-31T09:37:15Z to 2026-12-31T10:42:16Z.", "link": null}, {"id": "E4", "tool": "search_logs", "query": "logs of payments\nlogs of storefront", "status": "ok", "summary": "payments logged \u00d757: \"connection pool exhausted\"", "link": null}, {"id": "E5", "tool": "find_suspects", "query": "the inspectors'' needs", "status": "ok", "summary": "Inspected 2 components by 0 series; 3 findings.", "link": null}], "service": "payments", "since": "2026-12-31T10:41:15Z", "affected": ["payments", "storefront"], "warnings": [], "recognised": null, "footnote": "Written by fake-model. Code checked its claims against the evidence.", "deploy": null, "asides": [], "path": ["storefront", "payments"], "runbook_notes": []}',NULL,NULL,1,NULL,2653,'[]',NULL,'payments','resource.pool','higherrorrate
payments is failing.
it began in payments.
payments
resource.pool');
INSERT INTO "incidents" VALUES(2,'incident-65805ac33a7e4d7eb45bed8ec6ebd4de','alert','CartErrors','critical','#alerts','{"alertname": "CartErrors", "severity": "critical", "service": "basket"}','',1.79871374887748289111e+09,1.79871374917158341412e+09,1.79871374887748289111e+09,NULL,1,'{}','{"suspects": [{"service": "cart", "score": 0.9, "findings": [{"text": "cart logged \u00d757: \"cannot reach redis\"", "evidence": ["E4"], "kind": "fault"}, {"text": "basket logged \u00d757: \"call to cart failed: 500\"", "evidence": ["E4"], "kind": "fault"}], "onset": "2026-12-31T10:41:29Z", "fault": {"kind": "code.errors", "summary": "cart logs a new error \u00d757 since 10:41:29 UTC: \"cannot reach redis\"."}}], "confidence": "high", "onset": "2026-12-31T10:41:29Z", "affected": ["basket", "cart"], "expression": null, "new_errors": [["basket", "call to cart failed: <*>"], ["cart", "cannot reach redis"]], "signature": ["errors", "log: cannot reach redis"], "not_checked": ["Metrics: no source is set up for this alert"], "evidence": [{"id": "E2", "tool": "search_logs", "query": "logs from 2026-12-31T10:37:28Z to 2026-12-31T10:42:29Z", "status": "ok", "text": "2 new kinds of error, such as this in basket, \u00d757: call to cart failed: 500\n114 errors and 0 warnings in 708 log records from 2026-12-31T10:37:28Z to 2026-12-31T10:42:29Z. 4 kinds, 2 new, with one example of each.\nNEW and (was N) compare with 2026-12-31T10:27:28Z to 2026-12-31T10:37:28Z.\nErrors/records: basket 57/354, cart 57/354\nNEW ERROR basket \u00d757 10:41:29\u201310:42:25: call to cart failed: 500\nNEW ERROR cart \u00d757 10:41:29\u201310:42:25: cannot reach redis\nINFO basket \u00d7297 (was 301) 10:37:29\u201310:42:25: served request 299 in 12 ms\nINFO cart \u00d7297 (was 301) 10:37:29\u201310:42:25: served request 299 in 12 ms", "detail": null, "link": null, "code": null}, {"id": "E3", "tool": "changes", "query": "2026-12-31T09:37:28Z to 2026-12-31T10:42:30Z", "status": "ok", "text": "1 change from 2026-12-31T09:37:28Z to 2026-12-31T10:42:30Z, deploys first.\n2026-12-31T10:42:28Z search deploy: Deployed v42", "detail": null, "link": null, "code": null}, {"id": "E4", "tool": "search_logs", "query": "logs of cart\nlogs of basket", "status": "ok", "text": "cart logged \u00d757: \"cannot reach redis\"\nbasket logged \u00d757: \"call to cart failed: 500\"\ncart logs a new error \u00d757 since 10:41:29 UTC: \"cannot reach redis\".", "detail": null, "link": null, "code": null}, {"id": "E5", "tool": "find_suspects", "query": "the inspectors'' needs", "status": "ok", "text": "Inspected 2 components by 0 series; 2 findings.\ncart logs a new error \u00d757 since 10:41:29 UTC: \"cannot reach redis\". basket has errors.\nbasket, code.errors: basket logs a new error \u00d757 since 10:41:29 UTC: \"call to cart failed: 500\".\ncart, code.errors: cart logs a new error \u00d757 since 10:41:29 UTC: \"cannot reach redis\".", "detail": null, "link": null, "code": null}], "chart": null, "headline": "cart logs a new error \u00d757 since 10:41:29 UTC: \"cannot reach redis\". basket has errors.", "nothing_worse": false, "steps": ["Read the error in the log of cart, and the code that raises it."], "deploy": null, "shipped": null, "asides": [], "technology": "service", "aliases": [], "nearby": ["basket (service) calls cart", "cart (service)"], "path": ["basket", "cart"]}','cart','{"summary": "cart is failing.", "cause": "It began in cart.", "confidence": "medium", "written_by": "model", "suspects": [{"service": "cart", "score": 0.9, "evidence": ["E4"], "fault": {"kind": "code.errors", "summary": "cart logs a new error \u00d757 since 10:41:29 UTC: \"cannot reach redis\"."}}], "claims": [{"text": "cart logs errors.", "evidence": ["E2"], "verified": true}, {"text": "cart logged \u00d757: \"cannot reach redis\"", "evidence": ["E4"], "verified": true}, {"text": "basket logged \u00d757: \"call to cart failed: 500\"", "evidence": ["E4"], "verified": true}], "next_steps": ["Read the error in the log of cart, and the code that raises it."], "risk": "", "undo": "", "runbook": null, "not_checked": ["Metrics: no source is set up for this alert"], "action": null, "evidence": [{"id": "E1", "tool": "alert", "query": "CartErrors", "status": "ok", "summary": "CartErrors began to fire at 2026-12-31T10:42:28Z", "link": null}, {"id": "E2", "tool": "search_logs", "query": "logs from 2026-12-31T10:37:28Z to 2026-12-31T10:42:29Z", "status": "ok", "summary": "2 new kinds of error, such as this in basket, \u00d757: call to cart failed: 500", "link": null}, {"id": "E3", "tool": "changes", "query": "2026-12-31T09:37:28Z to 2026-12-31T10:42:30Z", "status": "ok", "summary": "1 change from 2026-12-31T09:37:28Z to 2026-12-31T10:42:30Z, deploys first.", "link": null}, {"id": "E4", "tool": "search_logs", "query": "logs of cart\nlogs of basket", "status": "ok", "summary": "cart logged \u00d757: \"cannot reach redis\"", "link": null}, {"id": "E5", "tool": "find_suspects", "query": "the inspectors'' needs", "status": "ok", "summary": "Inspected 2 components by 0 series; 2 findings.", "link": null}], "service": "cart", "since": "2026-12-31T10:41:29Z", "affected": ["basket", "cart"], "warnings": [], "recognised": null, "footnote": "Written by fake-model. Code checked its claims against the evidence.", "deploy": null, "asides": [], "path": ["basket", "cart"], "runbook_notes": []}',NULL,NULL,0,NULL,2616,'[]',NULL,'cart','code.errors','carterrors
cart is failing.
it began in cart.
cart
code.errors');
CREATE TABLE jobs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	kind TEXT NOT NULL, 
	payload TEXT NOT NULL, 
	session_id TEXT, 
	lane TEXT, 
	held_lane TEXT, 
	priority INTEGER NOT NULL, 
	due_at DOUBLE NOT NULL, 
	owner TEXT, 
	attempts INTEGER NOT NULL, 
	stopped BOOLEAN NOT NULL, 
	created_at DOUBLE NOT NULL, 
	CONSTRAINT jobs_held_lane_uq UNIQUE (held_lane)
);
INSERT INTO "jobs" VALUES(21,'alerts','{"alerts": [{"status": "firing", "labels": {"alertname": "DiskFull", "severity": "critical", "service": "archive"}, "annotations": {"summary": "DiskFull is firing"}, "starts_at": "2026-12-31T10:42:32.473359Z", "fingerprint": "541ed7eb777ed7e8"}], "group_key": "DiskFull"}',NULL,'alerts',NULL,0,1.79871375247965621952e+09,NULL,0,0,1.79871375247965621952e+09);
INSERT INTO "jobs" VALUES(22,'answer','{"session": "unanswered", "card": "answer:1", "question": {"text": "Is the disk full?", "person": {"id": "UADA", "name": "Ada"}}}','unanswered','unanswered',NULL,0,1.79871375251783013338e+09,NULL,0,0,1.79871375251783013338e+09);
CREATE TABLE messages (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	session_id TEXT NOT NULL, 
	strand TEXT NOT NULL, 
	message TEXT NOT NULL, 
	author TEXT, 
	typed TEXT, 
	forgotten BOOLEAN NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT messages_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "messages" VALUES(1,'incident-d88aa36fa0cd4a85bfe3620a776d6613','triage-1','{"role": "user", "text": "[E1] HighErrorRate began to fire at 2026-12-31T10:42:15Z\n{alertname=\"HighErrorRate\",service=\"storefront\",severity=\"critical\"} HighErrorRate is firing\n\nA pool of payments has run dry since 10:41:15 UTC: \"connection pool exhausted\". payments and storefront have errors.\nSuspects found by code, with high confidence. It began at 2026-12-31T10:41:15Z.\n1. payments: resource.pool\n   - [E4] payments logged \u00d757: \"connection pool exhausted\"\n   - [E4] storefront logged \u00d757: \"call to payments failed: 500\"\nShowing symptoms: payments, storefront\nMap: storefront (service) calls payments; payments (service)\nNot checked, so not known to be healthy: Metrics: no source is set up for this alert\nEvidence, which read_evidence opens:\n[E2] search_logs: 2 new kinds of error, such as this in payments, \u00d757: connection pool exhausted\n[E3] changes: No changes were seen from 2026-12-31T09:37:15Z to 2026-12-31T10:42:16Z.\n[E4] search_logs: payments logged \u00d757: \"connection pool exhausted\"\n[E5] find_suspects: Inspected 2 components by 0 series; 3 findings.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1.79871373703008675579e+09);
INSERT INTO "messages" VALUES(2,'incident-d88aa36fa0cd4a85bfe3620a776d6613','triage-1','{"role": "assistant", "text": "", "images": [], "calls": [{"id": "call_1", "name": "submit_report", "arguments": "{\"summary\": \"payments is failing.\", \"cause\": \"It began in payments.\", \"service\": \"payments\", \"confidence\": \"medium\", \"claims\": [{\"text\": \"payments logs errors.\", \"evidence\": [\"E2\"]}], \"next_steps\": [\"Restart\"]}"}], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1.79871374009367179869e+09);
INSERT INTO "messages" VALUES(3,'incident-d88aa36fa0cd4a85bfe3620a776d6613','triage-1','{"role": "tool", "text": "[E6] Accepted.", "images": [], "calls": [], "state": null, "call_id": "call_1", "evidence_id": "E6"}',NULL,NULL,0,1.79871374061756896974e+09);
INSERT INTO "messages" VALUES(4,'slack-C0GENERAL-1798713745.000015','','{"role": "user", "text": "[2026-12-31T10:42:27Z] alice: what is wrong?\n\nUploaded notes.txt:\n[E1] notes.txt: 1 line(s).\nThe pool holds 20 connections.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}','alice (U0ALICE)','what is wrong?
📎 notes.txt',0,1.79871374745107293121e+09);
INSERT INTO "messages" VALUES(5,'slack-C0GENERAL-1798713745.000015','','{"role": "assistant", "text": "The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1.79871374772043180465e+09);
INSERT INTO "messages" VALUES(6,'slack-C0GENERAL-1798713745.000015','','{"role": "user", "text": "[2026-12-31T10:42:28Z] alice: and now?", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}','alice (U0ALICE)','and now?',0,1.79871374801313853265e+09);
INSERT INTO "messages" VALUES(7,'slack-C0GENERAL-1798713745.000015','','{"role": "assistant", "text": "", "images": [], "calls": [{"id": "call_2", "name": "search_logs", "arguments": "{}"}], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1.79871374825135588648e+09);
INSERT INTO "messages" VALUES(8,'slack-C0GENERAL-1798713745.000015','','{"role": "tool", "text": "[E2] 57 errors and 0 warnings in 655 log records from 2026-12-31T10:12:28Z to 2026-12-31T10:42:28Z. 2 kinds, with one example of each.\nThere are no earlier logs to compare with, so nothing is marked new.\nERROR storefront \u00d757 10:41:15\u201310:42:11: call to payments failed: 500\nINFO storefront \u00d7598 10:32:14\u201310:42:11: served request 600 in 12 ms", "images": [], "calls": [], "state": null, "call_id": "call_2", "evidence_id": "E2"}',NULL,NULL,0,1.79871374844499540331e+09);
INSERT INTO "messages" VALUES(9,'slack-C0GENERAL-1798713745.000015','','{"role": "assistant", "text": "The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1.79871374855305671694e+09);
INSERT INTO "messages" VALUES(10,'slack-C0GENERAL-1798713745.000015','','{"role": "user", "text": "[2026-12-31T10:42:29Z] alice: \u73b0\u5728\u5462\uff1f", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}','alice (U0ALICE)','现在呢？',0,1.79871374909530520437e+09);
INSERT INTO "messages" VALUES(11,'slack-C0GENERAL-1798713745.000015','','{"role": "assistant", "text": "The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1.7987137497382736206e+09);
INSERT INTO "messages" VALUES(12,'incident-65805ac33a7e4d7eb45bed8ec6ebd4de','triage-1','{"role": "user", "text": "[E1] CartErrors began to fire at 2026-12-31T10:42:28Z\n{alertname=\"CartErrors\",service=\"basket\",severity=\"critical\"} CartErrors is firing\n\ncart logs a new error \u00d757 since 10:41:29 UTC: \"cannot reach redis\". basket has errors.\nSuspects found by code, with high confidence. It began at 2026-12-31T10:41:29Z.\n1. cart: code.errors\n   - [E4] cart logged \u00d757: \"cannot reach redis\"\n   - [E4] basket logged \u00d757: \"call to cart failed: 500\"\nShowing symptoms: basket, cart\nMap: basket (service) calls cart; cart (service)\nNot checked, so not known to be healthy: Metrics: no source is set up for this alert\nEvidence, which read_evidence opens:\n[E2] search_logs: 2 new kinds of error, such as this in basket, \u00d757: call to cart failed: 500\n[E3] changes: 1 change from 2026-12-31T09:37:28Z to 2026-12-31T10:42:30Z, deploys first.\n[E4] search_logs: cart logged \u00d757: \"cannot reach redis\"\n[E5] find_suspects: Inspected 2 components by 0 series; 2 findings.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1.79871375121354269981e+09);
INSERT INTO "messages" VALUES(13,'incident-65805ac33a7e4d7eb45bed8ec6ebd4de','triage-1','{"role": "assistant", "text": "", "images": [], "calls": [{"id": "call_3", "name": "submit_report", "arguments": "{\"summary\": \"cart is failing.\", \"cause\": \"It began in cart.\", \"service\": \"cart\", \"confidence\": \"medium\", \"claims\": [{\"text\": \"cart logs errors.\", \"evidence\": [\"E2\"]}], \"next_steps\": [\"Restart\"]}"}], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1.79871375127285408968e+09);
INSERT INTO "messages" VALUES(14,'incident-65805ac33a7e4d7eb45bed8ec6ebd4de','triage-1','{"role": "tool", "text": "[E6] Accepted.", "images": [], "calls": [], "state": null, "call_id": "call_3", "evidence_id": "E6"}',NULL,NULL,0,1.7987137515560760498e+09);
CREATE TABLE observations (
	incident_id INTEGER NOT NULL, 
	round INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	state TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	content BLOB, 
	CONSTRAINT observations_pk PRIMARY KEY (incident_id, round), 
	CONSTRAINT observations_incident_id_fk FOREIGN KEY(incident_id) REFERENCES incidents (id) ON DELETE CASCADE
);
INSERT INTO "observations" VALUES(1,1,1.7987137365992774963e+09,'kept',2191,X'1F8B08008931366B00FFED59DD6E23B715BEF753107393A69D5566469265A945812070D145112770362890F542A066280DEB11392139F60A8681BE432FFA407D933C49CE213933A47FB4EB642F7AB117827DF873CE777E79C8B93B21C956AA3D35C98A246DD76846774C98575C94BC827F921456DC30A5B914B02447B2964DA571FD9B9A6BB2E50D237688DCD6D490EF91C9D7C884687A4BE49648C148CF6F45B8D184364C199D923D338A974433C51990B754092E76848A8A30A5A4220D170CF87253135333AE8836B4BC2646D11237C018C857DA905BA900000853ECE78E69A3BF208DDCB9FD29A9A8A11BAA1948D2A889B622068E86ED011AACFB47B7614A300332E5E65FACC4B18AB58D3C44204AB9DF7314A1BB7E15ED4C2D95E32BE89E592C681A98DB76A2348354CD8C01253D7AC55AA94C6A675A26DB867DA1C98D440438544AA598DD3C21AF8D37B390302ED0291467521C509DD84879EDE44B52F1EDD631051881564CDC70258555D74E7F23C596EFBEA52D0016CDC1614F4190F60B109E9E90EFA9D6D6C629B966076F3F79CD40A95BA6508FBDBC6115840050000D953B00CCAEA9C806A74BB9135CB36A422EAC799001AD2A050E41CAB2A08DC33C788EECE981FCDC8139C841768A741029607674E7845C325A4134017B8860BB80E81A197133B1616B755983851B88960A02764B213471C66AB2BE662D86FDDB7738D450B1EB20F631AE99B0FB0D378DA5FFCE77F539C6E325848A9D72F95264C5E9ABBC7835CDDFE4D96A56ACF2F9649ECD97CBE99FB26C956576A906E0255B77AAC12D6EB70D7F147D42C81DFC50FC86353874E766117BB27A2839D1685B6E0E3055C25F5ED2C68EAA1B5EE27A6DC0145BF0B049EE53CB980A218D8D13C75D77FB3D558787BC89CD64058199DCC33EF859ABF88CD483996C680E948B5EE40B7B46D624F91AE24636187C2D3DB868ABA9C62825953A100DE58011B4590E36233FBEF96645AE12086AE182DDED66EF6BDA69C3AAAB6432F2B13934A8096C6F982B16DA7A9D24256CB26E0B564144ED203AFFF7DFF9C24AA24D03E13B32DD5248D56A45E65906C23C1F4C0DA859A5655683B5DCF82D18DE30B1DE584DD98D5F933A13E8160B82F72DDA7BF04D2F0C1D06790D43D964998E0C566F93F359F22E4DB6B46BC0A877C9351710B66065174313B40AEE1E5CF8C9CD9CDCA3F7DF39FD1BCAF7812686BD37811A8F6CFA3CDBE4292D3190B71CF3D2A88EB9681D84FC56D77D8CA4414101B2D680B01D944C7E60CC9D625C8C120CBD86520468F6B6645BED300A2BC9B0181BB2E310831B38985CE460F883CF0C552672CD5631D800150BEA15A12007804F92018EE2FABA2F1124E9442547CA977718105DD338F4D2ACCB9A95D7B6B439F8DFDAF354AFF008703183790D270EE95A2BD5E0896D0BCC28975AA785AC4713F6BEE71887E73998D7600CAE5C9102120EDBC7C50463146A4E07764D0074FA6CD1D9B01D15E84D283D8C80D99FA8A83FC17E380C4077C4D7C78903548C80A0715165BD8668D1012C249DE762CED3057246C98F259EFE74047F4104BB259898F684B78527853EA0AC09249E356F103AA90FDB6773E3886ED351B7B286C389857A05A8B3E50BB461FB160E8F50A10B68261C7B77906BC6C4238B7D50C6E48822B38F7252902857A21F098EB3E75DF2DB0AD27368E723DA2D78793D54F4112F16012EECB0C476443056E923005FBBB500ADC0D6B1857E18E16E0E24F3ADEF9FC994A0343C6A1F987248D3E12021C1496227B83FA21E382677C963537CBBB50086421171084FCAB12C3C3CFAF1B4EF9BB8B0586CA534508BD858AC5CC71CAEA11A0A4AC0A9A5A61EB0844E8EC18DA5D195BFB518BA8F13826E4BDAA6DB71B11EBD31B426F65AB00E2A99BDBAC80D9A716C872C386C60F2C5F26C914F17D3BE83B3721B683161729A6593ECA1131EC00E3A38D7778D5DDC130DA465D5B77224E8E5FCD45352B02DF3920C53A179F501D25AEE47FBFA81359423D87F182720272AFEB0DCE31108B4D790EF046D22AFD32A8E83FE36150C950D66960A46DC152D6403C68CF6744239F37A7AD3D87667E8D249B2A7ED60CF3171FAA12050B0B1F51D73D0651956D642425538D8D2E36C9A8267B80302721338A477CC78624FCB1AAF1D8EB2371FFCD71588C81781C0A8467D329128D177F0D8F1044A3F4031DA20C19B75706D4E1C93216CD082D0D2890F76A7701D6E31C6F0E4397270B1F714D67D685503610EC57496A50924AABF9D272BE7E4A4656AAD194625F6BB3E094F17F36495A723791A938B983C8BC965449E653199C7641193D3989CC5648CEA2C467516A33A8B519DC5A89631AA658C6A19A35AC6A89631AA658C6A19A35AC6A89631AA65846A91653199C7641193D3989CC5E43C264F63721193673119A3CA6354798C2A8F51E531AA3C4695C7A8F218551EA3CA6354798CAA88511531AA224655C4A88A185511A32A6254458CAA88511531AA698C6A8AA8EE53578B3F90A7586518734D07142CF732037BECD49EADDD2BCB90B8C0CA5FD592BE7F7AF21522AE26CFDDDDFEF2C7BFC605E5C825EF734DF95C533ED794FF9F9A723C55FBB212F6172F2A2EC31D009AAAB56EA9185BECA0FD7BEBE1E5D3D9645A14B36C918E80FDC8BB47779D8FDC377450FDB785A0EFF537F36180BD6F95FBC61076D815DFF97DFEB557EE5CD3FAE4BD1818F807406F854FFCE87025F27CE6DF4CED4356D67F79B17C20B3EC0B3C5EF7F0A3CA8B9F4F2664E6C0A6C4224FDDB713FC0CE44BBCD5023ADFC995B838FFA7C5F0875B50E5E24B7B41C6477CBB25E65E3C23D5A1015EF68AA5BFF2C057634CCE175F4DE7D3347C3776434EFEF9E5E57797E36A34DFF06AFACBBFFFE315CB8F9A74E4130839C2E9D833A6787DF1B7EF423CC5F2D419689A155F12AFF269C4104F5F56F59FBF48B13C435FE605D96BCF2FC2F5FB383E7AECA89801FC7DF7F0BB5FDFC6F70F2C06956F4BEEFB0BD19074778F5FC81E25CFA77BE07AF48AF6B4D62F7C9B7B4ED7A1EAEC146D6BABADA769F060FDD217DF13B810DE9FFC0AA4BEACFBF71D0000');
INSERT INTO "observations" VALUES(2,1,1.79871375083887100219e+09,'kept',2196,X'1F8B08009731366B00FFED59CD8E23B711BECF53107DB11DF7CAFD238D46721020D84C8085E1B5B1D82080771602D54D498CBAC936C99E59613080DF21873C50DE244F922A92FD438D469981F790C31ED69E6293555FFDB258BABF20D146AA9A9A6849A2A6AD34A35B26CC2B2E0A5EC21F510C3B6E99D25C0AD89222B99355A971FFFB1DD764C32B46EC12B9DB51437E46267F462644D33B2237440A463A7E4BC28D26B462CAE898D4CC285E10CD146740DE5125B8D8122A4AC294928A545C30E0CBCD8E981DE38A68438B3D318A167800D640BED286DC490500409862BFB64C1BFD15A9E4D69D8F49490D5D53CD4092464DB415D17334AC0668B0EF8776CD94600664CAF53F58816B256B2A79084014B2AE398AD06DB78BB6662795E32B68CD2C16340D7CDBB4A230BD54CD8C01253D7AC51AA94C6CBF344C3615FB4A935B890870A9904A317B7842DE186F6621615DA053287E897141B5622DE5DEC997A4E49B8D630A30465A3171CB9514565DFBF9B5141BBEFD913600585407873D0641DA6F40787A427EA65A5B1BC764CF0EDE7E72CF40A93BA6508F5ADEB2124200288086CA1D00665B95648D9F0BB9155CB37242DE5AF320035A960A1C829465412B87B9F71CA9E981FCDA8239C841B68AB41029607674E784BC63B4846802F610C17603D13B64C4CDC486ADD5650516AE205A4A08D80D85D0C42F5693D59E3518F61F3EE25245C5B685D8C7B866C29E37DC54967E4D95B9C678D476DD254B966497AFD2EC559EBE4F93E5345B665793ABF97C7A957F9B24CB24B15B35A02ED8AA55151E71A76DECA3DC0B42EEE11FCA5EB30A97EEDD57041E2D03B19146AB727380F502FECF0B5AD95575CB0BDC0CE1BD67267A882D472A8434363A1C5BDDD63555878029B1C9AB2016A3073804FFAC217C12EADE32361A7BCA052C328533035F1215C0183D07CE2482DDF904FEF7BF6673A221FB19412BA5CB6C41FEF6FEF592DCC00104896E2F76F0DF92EB9B68429C1E6447B5E3A0AD2F913D381FE5F80D20690BF186FC1DB3AA82802416C58642E2954B324B1260E9CF63A043052A2C931DDFEEDCFA1D18D330B15A5B25D8ADDF133BED7483E9ED9D8576ECED8D82D00190A1402693453C1C5E7E88AEA7D1C738DAD0B6025BDD477B2E4A3C244B3661BD4B7BA77C1EDB450FE8C78F4EDD8AF27A04DCB04F66242834DD635ED1296D3000371C33C9A896B948EB39BFD42DCF91D06B2340C64A1BD6F41A4536FBB1823A5B716109AC1C50F1505CDCD5788256873FE06E529463B5C102D1F3565CEFBBE424512B4A3950BEAAC28268ABCA41916655EC58B1B715C561F9D15E637A8995D7653CE616147AD236048A1308E7FED21BE4525BD6C7AC077B745EE31834D729D8CA480925C4950720E18E3BCA668C27C8F8162C1401E2F874CAAFD9960A7408243E2360911355EC17380CD517B446649D9B1D946C80029D822A762B8CDA11201BC41B25EB23CEF91C39A3E4C71217BF9C019FD984C0FCB157AAF5760C172FC42A94086B58F0BD8BBED8C7DD53517746B17C50ACD8C155C0C64A8D20278B73AAE4C9395552E2583FB2CFFF643A7421B6DB999C5164FA2C0FF91CB9111DE5AF8FA7C1BFA0723C056D3640DB803F577D791DC061BA72619725DEF482B1F25C68BF717B0153865D5903AD267636EB03497C57F93D7C416978A51DD9AD4FC5BEAA135FD6ED22F777C591435217B03685371B2BBC2F049D152D6159F5328EAF55BC49BB9E685C0436521A302A1B8A9073FD780FD55028469C1A6A76CFC1E0CBD94AF437FA054117454DD56EB9580D96EFAF7B1B6FAB5165B22F00B946930DFD8505854D413A5F5CCDD31CBA20DF0B59B915D46AF89827C9243936F808EEA80F724DCCD00B1DF7609647D710915147E43F1DB3C7FEC68B304C8D6DA90F7563643D18D32FACA0B280250EC307E8204A7E5CB3F15202DAABC5B78256818B69193ABD7B898C968AAA052E6AB4E29E37633660C1E04C2B94B3A9A7D7956D30FA0E9744356D7A430E99D12DF586C1E6D0B79B7D0930ACD80909B97EB045C4D9320677700702644686AA2D339EA821FFB15D77947D31E09F2EFB7D108E04F9D6E9B38941290F5DBC57D569251D88085F9FA3A765E40EF7E1819682CE499CEEF94616C26DC62973E2AEF9E31FFE84FDCD270ADB9EDCE42F240863A888D3248E2003FDEB355A3A47460D532BCD30F2B08BF4D97579B5889669DC938B2424D390CC42320FC96948CE42F23224E72179159201AA799284641A925948E621390DC959485E86E43C24AF4232449586A8D210551AA24A435469882A0D51A521AA34449586A8D2105516A2CA425459882A0B516521AA2C449585A8B2105516A2CA425479882A0F51E521AA3C449587A8F210551EA2CA435479882A0F514D4354D310D53444350D514D43545344F510BB7A7B3E4DF1131B152F3FBA8005FBB1662B3786E8331772D6BF8CA2AE0B7AF4780CCAC8712B7554404E7CFE523ABE948E2FA5E3FFA5749C48D0AE68D86EF16525A3EFD9A13F5AE9868AA12DEE9B9A0F1E4C8ADDF6E57C965DC6033CBFF271F40E78E689BE19EA46E9A356D53F8D4FF446EEB1193CCEFE621F2EF036BB9DE2DC001F0827A7A6F3450E00BAA969372BF3CF9EF18B0DEA9C5E2959556B5AEC7BB3B9918DFBDE5934BA9DE2D4846E6CB71F2180C1A4EC53A3DCEF00E34EBEE45BAFAC1FCACAAD9B9D9E7C4D03033FDAF32EFB9C738A1B91A6533FFEB453ACA4FB69C432813A65075DF880C45F3D5E3C6E9990A9431A130B3B763F6EE0EF34FECAB12A40284F6EC4DBEBBF5B0C5FDF811E6FBFB1CF6C9CB2DB2321F7EC09A90E0DF0720FB8EF3CF06537EC9DCDBFCB67D3D8D9C1114EEEF5BB773FBDEB76D97168F702FFCF6FFFF4EACCCED9716062BF9D63F1689421DEBCFDEB4F83F06C317736C893F41BE2B50A99603640B8FBBC21D96281EE4A335277DC3C8ADFC7EBD13CA4640694EE72E0778FE2C60987B3533F2EE99E587D0DB87F3C317B94169F6FE675234ECD2A894B4BBF77498E6ACE73ECF4C2E9DE53D6E9CBE656D16667EDE3693A1A5BBF74547C018FD3878BFF02DA9FAEA0A71D0000');
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	session_id TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	card TEXT NOT NULL, 
	priority INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	due_at DOUBLE, 
	delivery TEXT, 
	created_at DOUBLE NOT NULL, 
	updated_at DOUBLE NOT NULL, is_answer BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT outbox_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "outbox" VALUES(1,'incident-d88aa36fa0cd4a85bfe3620a776d6613','head','{"markdown": "\u2705 It resolved after 7 s: **A pool of payments has run dry since 10:41:15 UTC: \"connection pool exhausted\".**\n\npayments and storefront have errors. Confidence medium.\n\n**HighErrorRate** \u00b7 storefront \u00b7 HighErrorRate is firing\n\n2026-12-31 10:42:15 UTC \u2192 2026-12-31 10:42:22 UTC\n\n[incident 1](http://127.0.0.1:8080/#incident/1)", "status": "", "buttons": [], "image": null, "mentions": []}',0,4,NULL,'{"messages": [{"ts": "1798713736.000002", "digest": "84a99c2d4361682e"}], "attempt": null, "images": [], "picture": null, "upload": null, "refusals": 0, "refused_version": 0}',1.79871373576532244675e+09,1.79871374328614020343e+09,0);
INSERT INTO "outbox" VALUES(2,'incident-d88aa36fa0cd4a85bfe3620a776d6613','report:1','{"markdown": "**payments is failing.**\n\nIt began in payments.\n\n- payments logs errors. (E2)\n- payments logged \u00d757: \"connection pool exhausted\" (E4)\n- storefront logged \u00d757: \"call to payments failed: 500\" (E4)\n\nstorefront \u2192 **payments** \u00b7 since 10:41:15 UTC \u00b7 confidence medium\n\n**Do now**\n1. See what in payments takes from the pool and does not give back.\n2. A restart of payments frees it for a while.\n\n**Not checked:** Metrics: no source is set up for this alert", "status": "Written by fake-model. Code checked its claims against the evidence.", "buttons": [{"label": "Details", "action": "details", "value": "", "style": "plain", "asks": "", "opens": "**Evidence**\n- payments logs errors. (E2)\n- payments logged \u00d757: \"connection pool exhausted\" (E4)\n- storefront logged \u00d757: \"call to payments failed: 500\" (E4)\n\n**Looked at**\n- E1 HighErrorRate began to fire at 2026-12-31T10:42:15Z\n- E2 2 new kinds of error, such as this in payments, \u00d757: connection pool exhausted\n- E3 No changes were seen from 2026-12-31T09:37:15Z to 2026-12-31T10:42:16Z.\n- E4 payments logged \u00d757: \"connection pool exhausted\"\n- E5 Inspected 2 components by 0 series; 3 findings."}, {"label": "Right", "action": "right", "value": "1:1", "style": "plain", "asks": "", "opens": ""}, {"label": "Wrong, it was\u2026", "action": "wrong", "value": "1:1", "style": "plain", "asks": "What was the real cause?", "opens": ""}], "image": null, "mentions": []}',2,3,NULL,'{"messages": [{"ts": "1798713736.000005", "digest": "f7b0999b9b792d66"}], "attempt": null, "images": [], "picture": null, "upload": null, "refusals": 0, "refused_version": 0}',1.79871373664430165293e+09,1.79871374073044681552e+09,0);
INSERT INTO "outbox" VALUES(7,'incident-d88aa36fa0cd4a85bfe3620a776d6613','watch:1','{"markdown": "**Restart one service**\n\n```\ntouch restarted-payments\n```\n\n\u2705 Approved by alice (U0ALICE), and done.\n\n```\ntouch exited with status 0.\n```\n\n**\u2705 The fix held**\n\nThe alert has been clear for 1 s since restart(service=payments). The new errors in the log have stopped.", "status": "Remembered in higherrorrate-with-payments-suspected-528caf.md.", "buttons": [], "image": null, "mentions": []}',1,7,NULL,'{"messages": [{"ts": "1798713741.000008", "digest": "cb4a2335398b1d87"}], "attempt": null, "images": [], "picture": null, "upload": null, "refusals": 0, "refused_version": 0}',1.7987137411944413185e+09,1798713745.81934,0);
INSERT INTO "outbox" VALUES(20,'slack-C0GENERAL-1798713745.000015','answer:1798713745.000015','{"markdown": "The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002", "status": "", "buttons": [], "image": null, "mentions": []}',2,4,NULL,'{"messages": [{"ts": "1798713747.000020", "digest": "3c488da9c075a8f8"}], "attempt": null, "images": [], "picture": null, "upload": null, "refusals": 0, "refused_version": 0}',1.79871374631404447558e+09,1.79871374773273491861e+09,1);
INSERT INTO "outbox" VALUES(24,'slack-C0GENERAL-1798713745.000015','answer:1798713747.000023','{"markdown": "The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002", "status": "", "buttons": [], "image": null, "mentions": []}',2,2,NULL,'{"messages": [{"ts": "1798713748.000028", "digest": "3c488da9c075a8f8"}], "attempt": null, "images": [], "picture": null, "upload": null, "refusals": 0, "refused_version": 0}',1.79871374815663099284e+09,1.79871374857512736321e+09,1);
INSERT INTO "outbox" VALUES(26,'incident-65805ac33a7e4d7eb45bed8ec6ebd4de','head','{"markdown": "\ud83d\udd34 **cart logs a new error \u00d757 since 10:41:29 UTC: \"cannot reach redis\".**\n\nbasket has errors. Confidence medium.\n\n**CartErrors** \u00b7 basket \u00b7 critical \u00b7 CartErrors is firing\n\nFiring since 2026-12-31 10:42:28 UTC\n\n[incident 2](http://127.0.0.1:8080/#incident/2)", "status": "Nobody has it yet.", "buttons": [{"label": "I''m on it", "action": "take", "value": "2", "style": "primary", "asks": "", "opens": ""}, {"label": "Look again", "action": "look", "value": "2", "style": "plain", "asks": "", "opens": ""}], "image": null, "mentions": []}',0,3,NULL,'{"messages": [{"ts": "1798713749.000039", "digest": "9b4ddabed12ca018"}], "attempt": null, "images": [], "picture": null, "upload": null, "refusals": 0, "refused_version": 0}',1.79871374924114179605e+09,1.79871375169417333601e+09,0);
INSERT INTO "outbox" VALUES(27,'slack-C0GENERAL-1798713745.000015','answer:1798713748.000031','{"markdown": "The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002", "status": "", "buttons": [], "image": null, "mentions": []}',2,2,NULL,'{"messages": [{"ts": "1798713750.000042", "digest": "3c488da9c075a8f8"}], "attempt": null, "images": [], "picture": null, "upload": null, "refusals": 0, "refused_version": 0}',1.79871374943533182148e+09,1.79871374976674127579e+09,1);
INSERT INTO "outbox" VALUES(29,'incident-65805ac33a7e4d7eb45bed8ec6ebd4de','report:1','{"markdown": "**cart is failing.**\n\nIt began in cart.\n\n- cart logs errors. (E2)\n- cart logged \u00d757: \"cannot reach redis\" (E4)\n- basket logged \u00d757: \"call to cart failed: 500\" (E4)\n\nbasket \u2192 **cart** \u00b7 since 10:41:29 UTC \u00b7 confidence medium\n\n**Do now**\n1. Read the error in the log of cart, and the code that raises it.\n\n**Not checked:** Metrics: no source is set up for this alert", "status": "Written by fake-model. Code checked its claims against the evidence.", "buttons": [{"label": "Details", "action": "details", "value": "", "style": "plain", "asks": "", "opens": "**Evidence**\n- cart logs errors. (E2)\n- cart logged \u00d757: \"cannot reach redis\" (E4)\n- basket logged \u00d757: \"call to cart failed: 500\" (E4)\n\n**Looked at**\n- E1 CartErrors began to fire at 2026-12-31T10:42:28Z\n- E2 2 new kinds of error, such as this in basket, \u00d757: call to cart failed: 500\n- E3 1 change from 2026-12-31T09:37:28Z to 2026-12-31T10:42:30Z, deploys first.\n- E4 cart logged \u00d757: \"cannot reach redis\"\n- E5 Inspected 2 components by 0 series; 2 findings."}, {"label": "Right", "action": "right", "value": "2:1", "style": "plain", "asks": "", "opens": ""}, {"label": "Wrong, it was\u2026", "action": "wrong", "value": "2:1", "style": "plain", "asks": "What was the real cause?", "opens": ""}], "image": null, "mentions": []}',2,2,NULL,'{"messages": [{"ts": "1798713751.000045", "digest": "ed0d82c8b92b0f72"}], "attempt": null, "images": [], "picture": null, "upload": null, "refusals": 0, "refused_version": 0}',1.79871375097198033334e+09,1.79871375164057898518e+09,0);
INSERT INTO "outbox" VALUES(33,'incident-65805ac33a7e4d7eb45bed8ec6ebd4de','proposal:2','{"markdown": "**Restart one service**\n\n```\ntouch restarted-cart\n```\n\n**Why:** The settings tie it to this alert. cart is failing.", "status": "Proposal 2. It expires at 11:42:31 UTC.", "buttons": [{"label": "Approve", "action": "approve", "value": "2", "style": "primary", "asks": "", "opens": ""}, {"label": "Reject", "action": "reject", "value": "2", "style": "danger", "asks": "", "opens": ""}], "image": null, "mentions": []}',1,1,NULL,'{"messages": [{"ts": "1798713752.000048", "digest": "596cf2cebcf6ce0c"}], "attempt": null, "images": [], "picture": null, "upload": null, "refusals": 0, "refused_version": 0}',1.79871375193058252337e+09,1.79871375193058252337e+09,0);
CREATE TABLE proposals (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	session_id TEXT NOT NULL, 
	proposal TEXT NOT NULL, 
	asker TEXT, 
	state TEXT NOT NULL, 
	decided_by TEXT, 
	outcome TEXT, 
	verdict TEXT, 
	created_at DOUBLE NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	ran_at DOUBLE, 
	CONSTRAINT proposals_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "proposals" VALUES(1,'incident-d88aa36fa0cd4a85bfe3620a776d6613','{"tool": "restart", "arguments": {"service": "payments"}, "plan": {"title": "Restart one service", "exactly": "touch restarted-payments", "risk": "", "undo": "", "approvers": ["U0ALICE"]}, "reason": "The settings tie it to this alert. payments is failing."}',NULL,'done','alice (U0ALICE)','touch exited with status 0.','held',1.79871374115539717675e+09,1.79871434151145720477e+09,1.79871374189432644847e+09);
INSERT INTO "proposals" VALUES(2,'incident-65805ac33a7e4d7eb45bed8ec6ebd4de','{"tool": "restart", "arguments": {"service": "cart"}, "plan": {"title": "Restart one service", "exactly": "touch restarted-cart", "risk": "", "undo": "", "approvers": ["U0ALICE"]}, "reason": "The settings tie it to this alert. cart is failing."}',NULL,'proposed',NULL,NULL,NULL,1.79871375191255736345e+09,1.79871735191255736354e+09,NULL);
CREATE TABLE receipts (
	"key" TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT receipts_pk PRIMARY KEY ("key")
);
INSERT INTO "receipts" VALUES('told:incident-d88aa36fa0cd4a85bfe3620a776d6613:1:evidence',1.79871373665531349185e+09);
INSERT INTO "receipts" VALUES('told:incident-d88aa36fa0cd4a85bfe3620a776d6613:1:model',1.79871374074050140385e+09);
INSERT INTO "receipts" VALUES('slack:U0ALICE:1798713741.000012',1.79871374137882161139e+09);
INSERT INTO "receipts" VALUES('resolved:incident-d88aa36fa0cd4a85bfe3620a776d6613:1798713742.870564',1.79871374323973059658e+09);
INSERT INTO "receipts" VALUES('slack:C0GENERAL:1798713745.000015:addressed',1.79871374605665636063e+09);
INSERT INTO "receipts" VALUES('question:slack-C0GENERAL-1798713745.000015:1798713745.000015',1.79871374622356533998e+09);
INSERT INTO "receipts" VALUES('heard:slack-C0GENERAL-1798713745.000015:1798713745.000015',1.79871374625699949269e+09);
INSERT INTO "receipts" VALUES('slack:C0GENERAL:1798713747.000023:addressed',1.7987137478470237255e+09);
INSERT INTO "receipts" VALUES('question:slack-C0GENERAL-1798713745.000015:1798713747.000023',1.7987137479762606621e+09);
INSERT INTO "receipts" VALUES('heard:slack-C0GENERAL-1798713745.000015:1798713747.000023',1.79871374804654788974e+09);
INSERT INTO "receipts" VALUES('slack:trigger-34',1.79871374876487469677e+09);
INSERT INTO "receipts" VALUES('slack:C0GENERAL:1798713748.000031:addressed',1.79871374881268930438e+09);
INSERT INTO "receipts" VALUES('question:slack-C0GENERAL-1798713745.000015:1798713748.000031',1.79871374908547067639e+09);
INSERT INTO "receipts" VALUES('heard:slack-C0GENERAL-1798713745.000015:1798713748.000031',1.79871374912296414375e+09);
INSERT INTO "receipts" VALUES('told:incident-65805ac33a7e4d7eb45bed8ec6ebd4de:1:evidence',1.79871375099984240524e+09);
INSERT INTO "receipts" VALUES('told:incident-65805ac33a7e4d7eb45bed8ec6ebd4de:1:model',1.79871375165118122102e+09);
INSERT INTO "receipts" VALUES('question:unanswered:1',1.79871375250697660449e+09);
CREATE TABLE sessions (
	id TEXT NOT NULL, 
	surface TEXT NOT NULL, 
	title TEXT NOT NULL, 
	channel TEXT, 
	channel_name TEXT, 
	thread TEXT, 
	link TEXT, 
	language TEXT NOT NULL, 
	evidence_count INTEGER NOT NULL, 
	created_at DOUBLE NOT NULL, 
	updated_at DOUBLE NOT NULL, 
	CONSTRAINT sessions_pk PRIMARY KEY (id)
);
INSERT INTO "sessions" VALUES('incident-d88aa36fa0cd4a85bfe3620a776d6613','incident','HighErrorRate','C0ALERTS','#alerts','1798713736.000002','http://127.0.0.1:44659/archives/C0ALERTS/p1798713736000002','en',8,1.79871373565545225148e+09,1.79871373602389860151e+09);
INSERT INTO "sessions" VALUES('slack-C0GENERAL-1798713745.000015','slack','what is wrong?','C0GENERAL','#general','1798713745.000015','http://127.0.0.1:44659/archives/C0GENERAL/p1798713745000015','zh',2,1.7987137460345108509e+09,1.79871374909004688256e+09);
INSERT INTO "sessions" VALUES('incident-65805ac33a7e4d7eb45bed8ec6ebd4de','incident','CartErrors','C0ALERTS','#alerts','1798713749.000039','http://127.0.0.1:44659/archives/C0ALERTS/p1798713749000039','en',7,1.79871374915844893451e+09,1.79871374951750397684e+09);
INSERT INTO "sessions" VALUES('unanswered','web','Is the disk full?',NULL,NULL,NULL,NULL,'en',0,1.79871375249195718766e+09,1798713752.50837);
CREATE TABLE spending (
	day TEXT NOT NULL, 
	tokens INTEGER NOT NULL, 
	CONSTRAINT spending_pk PRIMARY KEY (day)
);
INSERT INTO "spending" VALUES('2026-12-31',5269);
CREATE TABLE summaries (
	session_id TEXT NOT NULL, 
	strand TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	CONSTRAINT summaries_pk PRIMARY KEY (session_id, strand), 
	CONSTRAINT summaries_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "summaries" VALUES('slack-C0GENERAL-1798713745.000015','','{"text": "The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002\n\nRecord, oldest first:\nUser: [2026-12-31T10:42:27Z] alice: what is wrong? Uploaded notes.txt: [E1] notes.txt: 1 line(s). The pool holds 20 connections.\nYou: The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002\nUser: [2026-12-31T10:42:28Z] alice: and now?\n[E2] search_logs {} \u2192 57 errors and 0 warnings in 655 log records from 2026-12-\u2026 ERROR storefront \u00d757 10:41:15\u201310:42:11: call to payments failed: 500", "covers": 5}');
CREATE TABLE switches (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT switches_pk PRIMARY KEY (name)
);
INSERT INTO "switches" VALUES('persona:C0GENERAL','minimal');
CREATE TABLE timeline (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	incident_id INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	kind TEXT NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT timeline_incident_id_fk FOREIGN KEY(incident_id) REFERENCES incidents (id) ON DELETE CASCADE
);
INSERT INTO "timeline" VALUES(1,1,1.79871373550599288936e+09,'alert','HighErrorRate storefront began to fire.');
INSERT INTO "timeline" VALUES(2,1,1.79871373665836119647e+09,'report','A pool of payments has run dry since 10:41:15 UTC: "connection pool exhausted". payments and storefront have errors.');
INSERT INTO "timeline" VALUES(3,1,1.79871374074374604226e+09,'report','payments is failing.');
INSERT INTO "timeline" VALUES(4,1,1.7987137412382905483e+09,'action','Proposal 1 proposed (triage): touch restarted-payments');
INSERT INTO "timeline" VALUES(5,1,1.79871374155754685402e+09,'action','Proposal 1 approved (alice (U0ALICE)): touch restarted-payments');
INSERT INTO "timeline" VALUES(6,1,1.79871374200204706193e+09,'action','Proposal 1 done (PulseAgent): touch restarted-payments');
INSERT INTO "timeline" VALUES(7,1,1.79871374287056398394e+09,'resolved','Every alert has resolved.');
INSERT INTO "timeline" VALUES(8,1,1.79871374585729384421e+09,'verdict','✅ The fix held. The alert has been clear for 1 s since restart(service=payments). The new errors in the log have stopped.');
INSERT INTO "timeline" VALUES(9,2,1.79871374887748289111e+09,'alert','CartErrors basket began to fire.');
INSERT INTO "timeline" VALUES(10,2,1.79871375100261855122e+09,'report','cart logs a new error ×57 since 10:41:29 UTC: "cannot reach redis". basket has errors.');
INSERT INTO "timeline" VALUES(11,2,1.79871375165656447415e+09,'report','cart is failing.');
INSERT INTO "timeline" VALUES(12,2,1.79871375198231577873e+09,'action','Proposal 2 proposed (triage): touch restarted-cart');
CREATE INDEX audit_at_ix ON audit (at);
CREATE INDEX changes_at_ix ON changes (at);
CREATE INDEX jobs_kind_due_at_ix ON jobs (kind, due_at);
CREATE INDEX jobs_lane_id_ix ON jobs (lane, id);
CREATE INDEX jobs_owner_ix ON jobs (owner);
CREATE INDEX receipts_at_ix ON receipts (at);
CREATE INDEX sessions_channel_thread_ix ON sessions (channel, thread);
CREATE INDEX sessions_updated_at_ix ON sessions (updated_at);
CREATE INDEX evidence_at_ix ON evidence (at);
CREATE INDEX files_at_ix ON files (at);
CREATE INDEX inbox_session_id_ix ON inbox (session_id);
CREATE INDEX incidents_opened_at_ix ON incidents (opened_at);
CREATE INDEX incidents_resolved_at_ix ON incidents (resolved_at);
CREATE INDEX messages_session_id_strand_ix ON messages (session_id, strand);
CREATE INDEX outbox_due_at_ix ON outbox (due_at);
CREATE UNIQUE INDEX outbox_session_id_key_ix ON outbox (session_id, "key");
CREATE INDEX proposals_session_id_ix ON proposals (session_id);
CREATE INDEX proposals_state_ix ON proposals (state);
CREATE INDEX alerts_group_key_ix ON alerts (group_key);
CREATE INDEX alerts_incident_id_ix ON alerts (incident_id);
CREATE INDEX alerts_node_ix ON alerts (node);
CREATE INDEX alerts_service_ix ON alerts (service);
CREATE INDEX timeline_incident_id_ix ON timeline (incident_id);
CREATE INDEX observations_at_ix ON observations (at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('jobs',22);
INSERT INTO "sqlite_sequence" VALUES('incidents',2);
INSERT INTO "sqlite_sequence" VALUES('timeline',12);
INSERT INTO "sqlite_sequence" VALUES('inbox',16);
INSERT INTO "sqlite_sequence" VALUES('outbox',33);
INSERT INTO "sqlite_sequence" VALUES('messages',14);
INSERT INTO "sqlite_sequence" VALUES('proposals',2);
INSERT INTO "sqlite_sequence" VALUES('audit',6);
INSERT INTO "sqlite_sequence" VALUES('changes',1);
COMMIT;
